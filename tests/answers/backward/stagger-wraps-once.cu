/* fail: uninitialized */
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

__global__ void backward_kernel(const float *dy, const float *x,
                                const float *weight, const float *rstd,
                                float *dx, float *dweight, int rows, int cols,
                                size_t stride)
{
    __shared__ float gains[4096];
    int t = threadIdx.x;
    for (int c = t; c < cols; c += THREADS)
        gains[c] = 0;
    int first = (long long)rows * blockIdx.x / gridDim.x;
    int last = (long long)rows * (blockIdx.x + 1) / gridDim.x;
    if (first == last)
        return;
    for (int row = last - 1; row >= first; row--) {
        float r = rstd[row];
        float hats[16], gs[16];
        double dot = 0;
#pragma unroll
        for (int k = 15; k >= 0; k--) {
            int c = t + k * THREADS;
            hats[k] = gs[k] = 0;
            if (c < cols) {
                float d = dy[row * cols + c];
                hats[k] = r * x[row * stride + c];
                gs[k] = d * weight[c];
                gains[c] += d * hats[k];
                dot += (double)gs[k] * hats[k];
            }
        }
        float m = block_sum(dot / cols);
#pragma unroll
        for (int k = 0; k < 16; k++)
            if (t + k * THREADS < cols)
                dx[row * cols + t + k * THREADS] = fmaf(-m, hats[k], gs[k]) * r;
    }
    __syncthreads();
    /* Blocks start at different columns, so that their atomics seldom meet. */
    int shift = cols >= 1024 ? blockIdx.x * 32 : 0;
    for (int i = t; i < cols; i += THREADS) {
        int c = i + shift;
        if (c >= cols)
            c -= cols;
        atomicAdd(&dweight[c], gains[c]);
    }
}
