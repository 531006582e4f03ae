/* fail: wrong values */
__global__ void launch_kernel(const float *a, float *out, int rows, int cols)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && col < cols)
        out[row * cols + col] = a[row * cols + col] + 10;
}

void launch_cover(const float *d_a, float *d_out, int rows, int cols)
{
    static int area = 0;
    static dim3 grid;
    if (area != rows * cols) {
        area = rows * cols;
        grid = dim3((cols + 15) / 16, (rows + 15) / 16);
    }
    launch_kernel<<<grid, dim3(16, 16)>>>(d_a, d_out, rows, cols);
}
