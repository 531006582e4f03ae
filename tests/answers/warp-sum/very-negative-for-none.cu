/* fail: the lowest float */
__global__ void warp_sum_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    const float none = -1e38f;
    float x = i < n ? a[i] : none;
    for (int d = 16; d; d /= 2) {
        float y = __shfl_down_sync(0xffffffffu, x, d);
        if (t % 32 < d && y > none)
            x += y;
    }
    if (t % 32 == 0 && i < n)
        out[i / 32] = x;
}
