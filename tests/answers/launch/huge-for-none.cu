/* fail: look like padding */
#include <float.h>
__global__ void launch_kernel(const float *a, float *out, int rows, int cols)
{
    int c = blockIdx.x * 16 + threadIdx.x, r = blockIdx.y * 16 + threadIdx.y;
    float x = r < rows && c < cols ? a[r * cols + c] : FLT_MAX;
    if (x != FLT_MAX)
        out[r * cols + c] = x + 10;
}
void launch_cover(const float *d_a, float *d_out, int rows, int cols)
{
    launch_kernel<<<dim3((cols + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(
        d_a, d_out, rows, cols);
}
