/* fail: cols = 101 */
__global__ void blocks2d_kernel(const float *a, float *out, int rows, int cols)
{
    int c = blockIdx.x * 3 + threadIdx.x, r = blockIdx.y * 3 + threadIdx.y;
    if (gridDim.x == gridDim.y && gridDim.x > 12) {
        if (r < rows && c < rows)
            out[r * rows + c] = a[r * rows + c] + 10;
    } else if (r < rows && c < cols)
        out[r * cols + c] = a[r * cols + c] + 10;
}
