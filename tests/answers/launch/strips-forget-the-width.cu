/* fail: rows = 33333, cols = 3 */
/* A strip begins at its row, which is right only for a single column. */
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
    for (int r = 0; r < rows; r += 1024) {
        int h = min(1024, rows - r);
        launch_kernel<<<dim3((cols + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(
            d_a + r, d_out + r, h, cols);
    }
}
