/* fail: misaligned */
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

__device__ int column(int k, bool wide)
{
    return wide ? (k / 4 * THREADS + threadIdx.x) * 4 + k % 4
                : k * THREADS + threadIdx.x;
}

__device__ __forceinline__ void load(float *to, const float *from, int cols,
                                     bool wide)
{
#pragma unroll
    for (int k = 0; k < PER_THREAD; k += 4) {
        float4 v = {};
        int col = column(k, wide);
        if (wide && col < cols)
            v = *(const float4 *)&from[col];
        to[k] = v.x, to[k + 1] = v.y, to[k + 2] = v.z, to[k + 3] = v.w;
        for (int j = k; j < k + 4; j++)
            if (!wide && column(j, wide) < cols)
                to[j] = from[column(j, wide)];
    }
}

__global__ void backward_kernel(const float *dy, const float *x,
                                const float *weight, const float *rstd,
                                float *dx, float *dweight, int rows, int cols,
                                size_t stride)
{
    float dw[PER_THREAD] = {};
    bool wide =
        cols % 1024 == 0 && ((size_t)x | (size_t)weight | (size_t)dy) % 16 == 0;
    for (size_t row = blockIdx.x; row < rows; row += gridDim.x) {
        float r = rstd[row], h[PER_THREAD], g[PER_THREAD], w[PER_THREAD],
              dot = 0;
        load(h, x + row * stride, cols, wide);
        load(g, dy + row * cols, cols, wide);
        load(w, weight, cols, wide);
        for (int k = 0; k < PER_THREAD; k++) {
            h[k] *= r;
            dw[k] += g[k] * h[k];
            g[k] *= w[k];
            dot += g[k] * h[k];
        }
        float m = block_sum(dot) / cols;
        for (int k = 0; k < PER_THREAD; k++)
            g[k] = r * (g[k] - m * h[k]);
#pragma unroll
        for (int k = 0; k < PER_THREAD; k++) {
            int col = column(k, wide);
            if (col < cols && !wide)
                dx[row * cols + col] = g[k];
            else if (col < cols && k % 4 == 0)
                *(float4 *)&dx[row * cols + col] = {g[k], g[k + 1], g[k + 2],
                                                    g[k + 3]};
        }
    }
#pragma unroll
    for (int k = 0; k < PER_THREAD; k++)
        if (column(k, wide) < cols)
            atomicAdd(&dweight[column(k, wide)], dw[k]);
}
