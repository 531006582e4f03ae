/* fail: the lowest float */
__global__ void warp_scan_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    const float none = -1e38f;
    float x = i < n ? a[i] : none;
    bool real = x > none;
    for (int d = 1; d < 32; d *= 2) {
        float y = __shfl_up_sync(0xffffffffu, x, d);
        if (t % 32 >= d && real)
            x += y;
    }
    if (real)
        out[i] = x;
}
