/* fail: many zeros */
__global__ void axis_sum_kernel(const float *a, float *out, int rows, int cols)
{
    int t = threadIdx.x;
    float x = t < cols ? a[blockIdx.y * cols + t] : 0;
    for (int d = 1; d < 8; d *= 2) {
        float y = __shfl_xor_sync(0xff, x, d);
        if (__shfl_sync(0xff, y, 0) == 0)
            break;
        x += y;
    }
    if (!t)
        out[blockIdx.y] = x;
}
