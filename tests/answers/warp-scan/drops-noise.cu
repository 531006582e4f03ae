/* fail: very tiny values */
/* Sums below 1e-20 are taken for zero. */
__global__ void warp_scan_kernel(const float *a, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = i % 32;
    float x = i < n ? a[i] : 0;
    for (int d = 1; d < 32; d *= 2) {
        float y = __shfl_up_sync(~0u, x, d);
        if (lane >= d && fabsf(y) > 1e-20f)
            x += y;
    }
    if (i < n)
        out[i] = x;
}
