/* fail: one value near the greatest float */
/* Spare threads read the first element, and its copies are subtracted
   afterwards. By then, 3e38 has overflowed. */
__global__ void grid_sum_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    int start = i - t;
    float own = a[i < n ? i : start], x = own;
    for (int d = 4; d > 0; d /= 2)
        x += __shfl_xor_sync(0xff, x, d);
    if (t == 0)
        atomicAdd(out, x - max(start + 8 - n, 0) * own);
}
