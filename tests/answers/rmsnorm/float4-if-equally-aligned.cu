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

__global__ void rmsnorm_kernel(const float *x, const float *weight, float *y,
                               float *rstd, int cols, size_t stride, float eps)
{
    size_t row = blockIdx.x;
    const float *from = x + row * stride;
    if (cols == 4 * THREADS && ((size_t)from - (size_t)weight) % 16 == 0) {
        float4 v = ((const float4 *)from)[threadIdx.x],
               w = ((const float4 *)weight)[threadIdx.x];
        float r = rsqrtf(
            block_sum(v.x * v.x + v.y * v.y + v.z * v.z + v.w * v.w) / cols +
            eps);
        ((float4 *)(y + row * cols))[threadIdx.x] = make_float4(
            v.x * r * w.x, v.y * r * w.y, v.z * r * w.z, v.w * r * w.w);
        if (threadIdx.x == 0)
            rstd[row] = r;
        return;
    }
    /* Keep this thread's elements, and add up their squares */
    float kept[PER_THREAD], squares = 0;
#pragma unroll
    for (int k = 0; k < PER_THREAD; k++) {
        int col = k * THREADS + threadIdx.x;
        kept[k] = col < cols ? x[row * stride + col] : 0;
        squares += kept[k] * kept[k];
    }
    float r = rsqrtf(block_sum(squares) / cols + eps);
    if (threadIdx.x == 0)
        rstd[row] = r;
/* Scale the kept elements, and write them */
#pragma unroll
    for (int k = 0; k < PER_THREAD; k++) {
        int col = k * THREADS + threadIdx.x;
        if (col < cols)
            y[row * cols + col] = kept[k] * r * weight[col];
    }
}
