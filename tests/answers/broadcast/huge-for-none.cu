/* fail: the extreme floats */
__global__ void broadcast_kernel(const float *a, const float *b, float *out,
                                 int rows, int cols)
{
    const float none = 1e38f;
    float x = threadIdx.y < rows ? a[threadIdx.y] : none,
          y = threadIdx.x < cols ? b[threadIdx.x] : none;
    if (x < none && y < none)
        out[threadIdx.y * cols + threadIdx.x] = x + y;
}
