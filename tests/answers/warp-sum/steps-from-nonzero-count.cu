/* fail: many zeros */
__global__ void warp_sum_kernel(const float *a, float *out, int n)
{
    int i = blockIdx.x * 64 + threadIdx.x;
    float x = i < n ? a[i] : 0;
    int m = __popc(__ballot_sync(0xffffffff, x != 0));
    for (int d = 1; d < m; d *= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    if (i % 32 == 0 && i < n)
        out[i / 32] = x;
}
