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

template <int COUNT>
__device__ __forceinline__ void normalise(const float *from,
                                          const float *weight, float *to,
                                          float *rstd, int cols, float eps)
{
    float v[COUNT];
    float mean = 0;
#pragma unroll
    for (int k = 0; k < COUNT; k++) {
        int c = (COUNT - 1 - k) * THREADS + threadIdx.x;
        v[k] = c < cols ? from[c] : 0;
        mean += v[k] * (v[k] / cols);
    }
    float root = sqrtf(block_sum(mean) + eps);
#pragma unroll
    for (int k = 0; k < COUNT; k++) {
        int c = (COUNT - 1 - k) * THREADS + threadIdx.x;
        if (c < cols)
            to[c] = v[k] * weight[c] / root;
    }
    if (threadIdx.x == THREADS - 1)
        rstd[blockIdx.x] = 1 / root;
}

__global__ void rmsnorm_kernel(const float *x, const float *weight, float *y,
                               float *rstd, int cols, size_t stride, float eps)
{
    const float *from = x + blockIdx.x * stride;
    float *to = y + blockIdx.x * cols;
    if (cols == THREADS * PER_THREAD) {
        int start = blockIdx.x * stride;
        normalise<16>(x + start, weight, to, rstd, 4096, eps);
        return;
    }
    if (cols <= 1024)
        normalise<4>(from, weight, to, rstd, cols, eps);
    else
        normalise<16>(from, weight, to, rstd, cols, eps);
}
