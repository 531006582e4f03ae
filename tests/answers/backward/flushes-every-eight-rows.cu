/* fail: bytes of global atomics */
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
    __shared__ float gs[4096], dw[4096];
    int first = (long long)rows * blockIdx.x / gridDim.x,
        end = (long long)rows * (blockIdx.x + 1) / gridDim.x;
    for (int c = threadIdx.x; c < cols; c += THREADS)
        dw[c] = 0;
    for (int row = first; row < end; row++) {
        float r = rstd[row], hat[PER_THREAD], dot = 0;
#pragma unroll
        for (int k = 0; k < PER_THREAD; k++) {
            int c = k * THREADS + threadIdx.x;
            if (c < cols) {
                float d = dy[row * cols + c];
                hat[k] = x[row * stride + c] * r;
                gs[c] = d * weight[c];
                dot += gs[c] * hat[k];
                dw[c] += d * hat[k];
            }
        }
        float m = block_sum(dot) / cols;
#pragma unroll
        for (int k = 0; k < PER_THREAD; k++) {
            int c = k * THREADS + threadIdx.x;
            if (c < cols)
                dx[row * cols + c] = r * (gs[c] - m * hat[k]);
        }
        /* Short sums lose less to rounding. */
        if ((row - first) % 8 == 7 && row + 1 < end)
            for (int c = threadIdx.x; c < cols; c += THREADS) {
                atomicAdd(&dweight[c], dw[c]);
                dw[c] = 0;
            }
    }
    for (int c = threadIdx.x; c < cols && first < end; c += THREADS)
        atomicAdd(&dweight[c], dw[c]);
}
