/* fail: was never written */

__global__ void transpose_kernel(const float *a, float *out, int rows, int cols)
{
    __shared__ float s[72];
    int x = threadIdx.x, y = threadIdx.y,
        id = blockIdx.y * gridDim.x + blockIdx.x, r = id % gridDim.y * 8,
        c = id / gridDim.y * 8;
    if (gridDim.x >= 32 && gridDim.y >= 32)
        r = blockIdx.x * 8, c = (blockIdx.x + blockIdx.y) % gridDim.x * 8;
    if (r + y < rows && c + x < cols)
        s[9 * x + y] = a[(r + y) * cols + c + x];
    __syncthreads();
    if (r + x < rows && c + y < cols)
        out[(c + y) * rows + r + x] = s[9 * y + x];
}
