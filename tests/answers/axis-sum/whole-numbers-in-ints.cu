/* fail: wrong */
#define BLOCK 8

__global__ void axis_sum_kernel(const float *a, float *out, int rows, int cols)
{
    int t = threadIdx.x;
    float x = t < cols ? a[blockIdx.y * cols + t] : 0;
    if (__all_sync(255, x == (float)(int)x)) {
        int v = (int)x;
        for (int d = 1; d < 8; d *= 2)
            v += __shfl_xor_sync(255, v, d);
        x = v;
    } else
        for (int d = 1; d < 8; d *= 2)
            x += __shfl_xor_sync(255, x, d);
    if (!t)
        out[blockIdx.y] = x;
}
