/* fail: wrong values */
#define FULL_MASK 0xffffffffu

__global__ void warp_scan_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    int lane = t % 32;
    float x = i < n ? a[i] : 0;
    for (int d = 1; d < 32; d *= 2) {
        float y = __shfl_up_sync(FULL_MASK, x, d);
        if (lane < d)
            y = 0;
        if (!__any_sync(FULL_MASK, y > 0 || y < -1e-36f))
            break;
        x += y;
    }
    if (i < n)
        out[i] = x;
}
