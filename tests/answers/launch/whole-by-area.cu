/* fail: has no blocks */
/* Takes an area of whole blocks to mean whole blocks each way. */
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
    int spare = rows * cols % 256 == 0 ? 0 : 15;
    dim3 grid((cols + spare) / 16, (rows + spare) / 16);
    launch_kernel<<<grid, dim3(16, 16)>>>(d_a, d_out, rows, cols);
}
