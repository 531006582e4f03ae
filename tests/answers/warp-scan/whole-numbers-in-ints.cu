/* fail: wrong */
#define FULL_MASK 0xffffffffu

__global__ void warp_scan_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    float x = i < n ? a[i] : 0;
    int l = t & 31;
    if (__all_sync(FULL_MASK, x == (float)(int)x)) {
        int v = x;
        for (int d = 1; d < 32; d *= 2) {
            int y = __shfl_up_sync(FULL_MASK, v, d);
            if (l >= d)
                v += y;
        }
        x = v;
    } else
        for (int d = 1; d < 32; d *= 2) {
            float y = __shfl_up_sync(FULL_MASK, x, d);
            if (l >= d)
                x += y;
        }
    if (i < n)
        out[i] = x;
}
