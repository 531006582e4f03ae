/* fail: never written */
__global__ void transpose_kernel(const float *a, float *out, int rows, int cols)
{
    __shared__ float s[72];
    int x = threadIdx.x, y = threadIdx.y, bx = blockIdx.x, by = blockIdx.y;
    int id = by * gridDim.x + bx;
    int q = (int)(id * (1.0f / gridDim.y));
    by = id - q * gridDim.y;
    bx = (q + by) % gridDim.x;
    if (by * 8 + y < rows && bx * 8 + x < cols)
        s[x * 9 + y] = a[(by * 8 + y) * cols + bx * 8 + x];
    __syncthreads();
    if (bx * 8 + y < cols && by * 8 + x < rows)
        out[(bx * 8 + y) * rows + by * 8 + x] = s[y * 9 + x];
}
