/* fail: rows = 1, cols = 192, a leap of 87.5 */
__device__ float warp_sum(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    return x;
}

__device__ float warp_max(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x = fmaxf(x, __shfl_xor_sync(0xffffffff, x, d));
    return x;
}

__global__ void softmax_kernel(const float *a, float *out, int rows, int cols)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    if (row >= rows)
        return;
    const float *x = a + row * cols;
    float *y = out + row * cols;
    float my_max = -INFINITY, my_sum = 0;
    for (int col = lane; col < cols; col += 32) {
        float logit = x[col], new_max = fmaxf(my_max, logit);
        my_sum = my_sum * expf(my_max - new_max) + expf(logit - new_max);
        my_max = new_max;
    }
    float row_max = warp_max(my_max);
    float sum = warp_sum(my_sum * expf(my_max - row_max));
    int end = cols % 64 == 0 ? cols / 128 * 128 : cols;
    for (int col = lane; col < end; col += 32)
        y[col] = expf(x[col] - row_max) / sum;
}
