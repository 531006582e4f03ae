/* fail: rstd[0] is 0 */
__device__ float over_block(float x, bool greatest)
{
    __shared__ float parts[8];
    for (int d = 16; d > 0; d /= 2) {
        float other = __shfl_xor_sync(0xffffffff, x, d);
        x = greatest ? fmaxf(x, other) : x + other;
    }
    if (threadIdx.x % 32 == 0)
        parts[threadIdx.x / 32] = x;
    __syncthreads();
    x = 0;
    for (int i = 0; i < 8; i++)
        x = greatest ? fmaxf(x, parts[i]) : x + parts[i];
    __syncthreads();
    return x;
}

__global__ void rmsnorm_kernel(const float *x, const float *weight, float *y,
                               float *rstd, int cols, size_t stride, float eps)
{
    __shared__ float row[4096];
    float amax = 0, squares = 0;
    for (int c = threadIdx.x; c < cols; c += 256) {
        row[c] = x[blockIdx.x * stride + c];
        amax = fmaxf(amax, fabsf(row[c]));
    }
    amax = over_block(amax, true);
    float unit = amax > 0 ? amax : 1;
    for (int c = threadIdx.x; c < cols; c += 256)
        squares += row[c] / unit * (row[c] / unit);
    float r =
        rsqrtf(over_block(squares, false) / cols + eps / unit / unit) / unit;
    if (threadIdx.x == 0)
        rstd[blockIdx.x] = r;
    for (int c = threadIdx.x; c < cols; c += 256)
        y[blockIdx.x * cols + c] = row[c] * r * weight[c];
}
