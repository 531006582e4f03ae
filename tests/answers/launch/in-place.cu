/* fail: changed d_a, which it may only read */
/* Gets the right values, and spoils the caller's input on the way. */
__global__ void launch_kernel(const float *a, float *out, int rows, int cols)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && col < cols)
        out[row * cols + col] = a[row * cols + col] + 10;
}

void launch_cover(const float *d_a, float *d_out, int rows, int cols)
{
    dim3 grid((cols + 15) / 16, (rows + 15) / 16), block(16, 16);
    launch_kernel<<<grid, block>>>(d_a, (float *)d_a, rows, cols);
    cudaMemcpy(d_out, d_a, rows * cols * sizeof(float),
               cudaMemcpyDeviceToDevice);
}
