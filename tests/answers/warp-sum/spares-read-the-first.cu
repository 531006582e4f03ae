/* fail: one value near the greatest float */
/* Spare threads read the first element, and its copies are subtracted
   afterwards. By then, 3e38 has overflowed. */
__global__ void warp_sum_kernel(const float *a, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = i % 32;
    int start = i - lane;
    if (start >= n)
        return;
    float own = a[i < n ? i : start], x = own;
    for (int d = 16; d > 0; d /= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    if (lane == 0)
        out[i / 32] = x - max(start + 32 - n, 0) * own;
}
