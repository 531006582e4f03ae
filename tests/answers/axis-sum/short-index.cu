/* fail: wrong */
#define BLOCK 8

__global__ void axis_sum_kernel(const float *a, float *out, int rows, int cols)
{
    int t = threadIdx.x;
    unsigned short row = blockIdx.y;
    int at = cols == 8 ? (unsigned short)(row << 3) : row * cols;
    float x = t < cols ? a[at + t] : 0;
    for (int d = 1; d < 8; d *= 2)
        x += __shfl_xor_sync(255, x, d);
    if (!t)
        out[row] = x;
}
