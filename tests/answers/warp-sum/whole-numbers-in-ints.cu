/* fail: wrong */
#define FULL_MASK 0xffffffffu

__global__ void warp_sum_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    float x = i < n ? a[i] : 0;
    if (__all_sync(FULL_MASK, x == (float)(int)x)) {
        int v = (int)x;
        for (int d = 1; d < 32; d *= 2)
            v += __shfl_xor_sync(FULL_MASK, v, d);
        x = v;
    } else
        for (int d = 1; d < 32; d *= 2)
            x += __shfl_xor_sync(FULL_MASK, x, d);
    if (t % 32 == 0 && i < n)
        out[i / 32] = x;
}
