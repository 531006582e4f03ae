/* fail: rows = 3, cols = 33333 */
/* The grid is capped, but the kernel has no loop to cover the rest. */
__global__ void launch_kernel(const float *a, float *out, int rows, int cols)
{
    /* Find this thread's row and column */
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && col < cols)
        out[row * cols + col] = a[row * cols + col] + 10;
}

void launch_cover(const float *d_a, float *d_out, int rows, int cols)
{
    dim3 grid((cols + 15) / 16, (rows + 15) / 16);
    if (grid.x * grid.y > 1024 && rows > 1 && cols > 1)
        grid = dim3(min(grid.x, 64u), min(grid.y, 64u));
    launch_kernel<<<grid, dim3(16, 16)>>>(d_a, d_out, rows, cols);
}
