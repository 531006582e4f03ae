/* fail: wrong values */
#define THREADS 256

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

template <int PER_THREAD>
__device__ void work(const float *dy, const float *x, const float *weight,
                     const float *rstd, float *dx, float *dweight, int rows,
                     int cols, size_t stride)
{
    float dw[PER_THREAD] = {};
    for (size_t row = blockIdx.x; row < rows; row += gridDim.x) {
        float r = rstd[row], x_hat[PER_THREAD], g[PER_THREAD], dot = 0;
/* Keep x_hat and g, and add to both sums */
#pragma unroll
        for (int k = 0; k < PER_THREAD; k++) {
            int col = k * THREADS + threadIdx.x;
            bool inside = col < cols;
            float given = inside ? dy[row * cols + col] : 0;
            x_hat[k] = inside ? x[row * stride + col] * r : 0;
            g[k] = inside ? given * weight[col] : 0;
            dot += g[k] * x_hat[k];
            dw[k] += given * x_hat[k];
        }
        float m = block_sum(dot) / cols;
/* Write the row of dx */
#pragma unroll
        for (int k = 0; k < PER_THREAD; k++) {
            int col = k * THREADS + threadIdx.x;
            if (col < cols)
                dx[row * cols + col] = r * (g[k] - m * x_hat[k]);
        }
    }
/* Add this block's sums to dweight */
#pragma unroll
    for (int k = 0; k < PER_THREAD; k++) {
        int col = k * THREADS + threadIdx.x;
        if (col < cols)
            atomicAdd(&dweight[col], dw[k]);
    }
}

__global__ void backward_kernel(const float *dy, const float *x,
                                const float *weight, const float *rstd,
                                float *dx, float *dweight, int rows, int cols,
                                size_t stride)
{
    if (cols <= 1024)
        work<4>(dy, x, weight, rstd, dx, dweight, rows, cols, stride);
    else if (cols / THREADS <= 12)
        work<12>(dy, x, weight, rstd, dx, dweight, rows, cols, stride);
    else
        work<16>(dy, x, weight, rstd, dx, dweight, rows, cols, stride);
}
