/* fail: a variance far below epsilon */
#define EPSILON 1e-5f

__device__ float warp_sum(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    return x;
}

__global__ void layernorm_kernel(const float *a, float *out, int rows, int cols)
{
    int row = blockIdx.x * 2 + threadIdx.x / 32, lane = threadIdx.x % 32;
    if (row >= rows)
        return;
    const float *x = a + row * cols;
    float *y = out + row * cols;
    float shift = warp_sum(lane < cols ? x[lane] : 0) / min(cols, 32), sum = 0,
          squares = 0;
    for (int col = lane; col < cols; col += 32) {
        float d = x[col] - shift;
        sum += d;
        squares += d * d;
    }
    float mean = warp_sum(sum) / cols,
          variance = warp_sum(squares) / cols - mean * mean;
    /* Takes a small variance for the rounding error of a flat row. */
    float rstd = variance > 1e-7f ? rsqrtf(variance + EPSILON) : 0;
    for (int col = lane; col < cols; col += 32)
        y[col] = (x[col] - shift - mean) * rstd;
}
