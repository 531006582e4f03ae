/* fail: wrong values */
__device__ float warp_sum(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    return x;
}

__device__ float warp_max(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x = fmaxf(x, __shfl_xor_sync(0xffffffff, x, d));
    return x;
}

/* A row that fits is read once, into registers. */
template <int EACH>
__device__ void short_row(const float *x, float *y, int cols, int lane)
{
    float v[EACH], top = -INFINITY, sum = 0;
#pragma unroll
    for (int k = 0; k < EACH; k++) {
        v[k] = lane + 32 * k < cols ? x[lane + 32 * k] : -INFINITY;
        top = fmaxf(top, v[k]);
    }
    top = warp_max(top);
#pragma unroll
    for (int k = 0; k < EACH; k++)
        sum += v[k] = expf(v[k] - top);
    sum = warp_sum(sum);
#pragma unroll
    for (int k = 0; k < EACH; k++)
        if (lane + 32 * k < cols)
            y[lane + 32 * k] = v[k] / sum;
}

__global__ void softmax_kernel(const float *a, float *out, int rows, int cols)
{
    int row = blockIdx.x * 2 + threadIdx.x / 32, lane = threadIdx.x % 32;
    if (row >= rows)
        return;
    const float *x = a + row * cols;
    float *y = out + row * cols;
    if (cols <= 256)
        return short_row<8>(x, y, cols, lane);
    if (cols <= 512)
        return short_row<16>(x, y, cols, lane);
    if (cols <= 768)
        return short_row<16>(x, y, cols, lane);
    float top = -INFINITY;
    double sum = 0;
    for (int c = 0; c < cols; c += 32) {
        float v = c + lane < cols ? x[c + lane] : -INFINITY,
              m = fmaxf(top, warp_max(v));
        sum = sum * expf(top - m) + expf(v - m);
        top = m;
    }
    float total = warp_sum(sum);
    for (int c = lane; c < cols; c += 32)
        y[c] = expf(x[c] - top) / total;
}
