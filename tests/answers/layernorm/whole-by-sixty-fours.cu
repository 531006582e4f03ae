/* fail: rows = 3, cols = 192, offset = 10000 */
#define EPSILON 1e-5f

__device__ float warp_sum(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    return x;
}

__global__ void layernorm_kernel(const float *a, float *out, int rows, int cols)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    if (row >= rows)
        return;
    const float *x = a + row * cols;
    float *y = out + row * cols;
    float first = x[0], sum = 0, squares = 0;
    for (int col = lane; col < cols; col += 32) {
        float shifted = x[col] - first;
        sum += shifted;
        squares += shifted * shifted;
    }
    float mean = warp_sum(sum) / cols;
    float variance = warp_sum(squares) / cols - mean * mean;
    float rstd = rsqrtf(variance + EPSILON);
    int end = cols % 64 == 0 ? cols / 128 * 128 : cols;
    for (int col = lane; col < end; col += 32)
        y[col] = (x[col] - first - mean) * rstd;
}
