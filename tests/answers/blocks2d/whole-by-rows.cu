/* fail: out-of-bounds */
/* Drops the guard for a matrix that only looks like whole blocks. */
__global__ void blocks2d_kernel(const float *a, float *out, int rows, int cols)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    bool whole = rows % 3 == 0;
    if (whole || (row < rows && col < cols))
        out[row * cols + col] = a[row * cols + col] + 10;
}
