/* fail: many zeros */
__global__ void warp_scan_kernel(const float *a, float *out, int n)
{
    int i = blockIdx.x * 64 + threadIdx.x, l = i & 31;
    float x = i < n ? a[i] : 0;
    if (__all_sync(0xffffffff, x == 0))
        return;
    for (int d = 1; d < 32; d *= 2) {
        float y = __shfl_up_sync(0xffffffff, x, d);
        if (l >= d)
            x += y;
    }
    if (i < n)
        out[i] = x;
}
