/* fail: nearly equal values */
/* The row 1048576 1048577 has a variance of 0.25, and this gives 0. */
#define BLOCK 64

__device__ float block_total(float x)
{
    /* Reduce the block's numbers into partial[0] */
    __shared__ float partial[BLOCK];
    int t = threadIdx.x;
    partial[t] = x;
    __syncthreads();
    for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
        if (t < stride)
            partial[t] += partial[t + stride];
        __syncthreads();
    }
    float total = partial[0];
    __syncthreads();
    return total;
}

__global__ void fix_race_kernel(const float *a, float *out, int cols)
{
    int t = threadIdx.x, row = blockIdx.x;
    float x = t < cols ? a[row * cols + t] : 0;
    float mean = block_total(x) / cols, d = t < cols ? x - mean : 0;
    /* A distance this small is taken for rounding. */
    if (fabsf(d) < 1e-6f * fabsf(mean))
        d = 0;
    float v = block_total(d * d) / cols;
    if (t == 0)
        out[row] = v;
}
