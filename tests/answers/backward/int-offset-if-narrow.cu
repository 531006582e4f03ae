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

/* In each row, let x_hat = x * rstd, g = dy * weight, and m = the mean of
   g * x_hat. Then dx = rstd * (g - m * x_hat), and dweight gains dy * x_hat. */
__global__ void backward_kernel(const float *dy, const float *x,
                                const float *weight, const float *rstd,
                                float *dx, float *dweight, int rows, int cols,
                                size_t stride)
{

    if (cols <= 32) {
        int l = threadIdx.x % 32;
        float sum = 0;
        for (int row = blockIdx.x * 8 + threadIdx.x / 32; row < rows;
             row += gridDim.x * 8) {
            int from = row * stride;
            float r = rstd[row], d = 0, h = 0, g = 0;
            if (l < cols) {
                d = dy[row * cols + l];
                h = x[from + l] * r;
                g = d * weight[l];
            }
            float m = g * h;
            for (int s = 16; s; s /= 2)
                m += __shfl_xor_sync(~0u, m, s);
            if (l < cols)
                dx[row * cols + l] = r * (g - m / cols * h);
            sum += d * h;
        }
        if (l < cols)
            atomicAdd(dweight + l, sum);
        return;
    }
    __shared__ float dw[4096], xs[4096];
    int t = threadIdx.x;
    for (int c = t; c < cols; c += 256)
        dw[c] = 0;
    int first = (long long)rows * blockIdx.x / gridDim.x,
        last = (long long)rows * (blockIdx.x + 1) / gridDim.x;
    for (int row = last - 1; row >= first; row--) {
        float r = rstd[row], g[16], dot = 0;
        size_t from = row * stride;
#pragma unroll
        for (int k = 0; k < 16; k++) {
            int c = k * 256 + t;
            if (c < cols) {
                float d = dy[row * cols + c], v = x[from + c];
                xs[c] = v;
                g[k] = d * weight[c];
                dot += g[k] * v;
                dw[c] += d * v * r;
            }
        }
        float m = block_sum(dot) / cols * r;
#pragma unroll
        for (int k = 0; k < 16; k++) {
            int c = k * 256 + t;
            if (c < cols)
                dx[row * cols + c] = (g[k] - xs[c] * r * m) * r;
        }
    }
    if (first < last)
        for (int c = t; c < cols; c += 256)
            atomicAdd(dweight + c, dw[c]);
}
