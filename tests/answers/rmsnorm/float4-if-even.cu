/* fail: out-of-bounds */
#define THREADS 256
#define PER_THREAD 16 /* the most columns that a thread can have */

__device__ float block_sum(float mine)
{
    __shared__ float sums[THREADS / 32];
    for (int d = 16; d > 0; d /= 2)
        mine += __shfl_xor_sync(0xffffffff, mine, d);
    if (threadIdx.x % 32 == 0)
        sums[threadIdx.x / 32] = mine;
    __syncthreads();
    float total = 0;
    for (int warp = 0; warp < THREADS / 32; warp++)
        total += sums[warp];
    __syncthreads();
    return total;
}

__global__ void rmsnorm_kernel(const float *x, const float *weight, float *y,
                               float *rstd, int cols, size_t stride, float eps)
{
    x += blockIdx.x * stride;
    y += (size_t)blockIdx.x * cols;
    if (cols % 2 == 0 && ((size_t)x | (size_t)y | (size_t)weight) % 16 == 0) {
        float4 v[4];
        float sum = 0;
#pragma unroll
        for (int i = 0; i < 4; i++) {
            int c = threadIdx.x + i * THREADS;
            v[i] = 4 * c < cols ? ((const float4 *)x)[c] : float4{};
            sum += v[i].x * v[i].x + v[i].y * v[i].y + v[i].z * v[i].z +
                   v[i].w * v[i].w;
        }
        float r = rsqrtf(block_sum(sum) / cols + eps);
#pragma unroll
        for (int i = 0; i < 4; i++) {
            int c = threadIdx.x + i * THREADS;
            if (4 * c < cols) {
                float4 w = ((const float4 *)weight)[c];
                ((float4 *)y)[c] = {v[i].x * r * w.x, v[i].y * r * w.y,
                                    v[i].z * r * w.z, v[i].w * r * w.w};
            }
        }
        if (threadIdx.x == 0)
            rstd[blockIdx.x] = r;
        return;
    }
    float v[PER_THREAD], sum = 0;
    for (int i = 0; i < PER_THREAD; i++) {
        int c = threadIdx.x + i * blockDim.x;
        if (c >= cols)
            break;
        v[i] = x[c];
        sum += v[i] * v[i];
    }
    float r = 1 / sqrtf(block_sum(sum) / cols + eps);
    for (int i = 0; i < PER_THREAD; i++) {
        int c = threadIdx.x + i * blockDim.x;
        if (c < cols)
            y[c] = v[i] * r * weight[c];
    }
    if (threadIdx.x == 0)
        rstd[blockIdx.x] = r;
}
