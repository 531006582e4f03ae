/* fail: one value near the greatest float */
/* Spare threads read the first element, and its copies are subtracted
   afterwards. By then, 3e38 has overflowed. */
__global__ void dot_kernel(const float *a, const float *b, float *out, int n)
{
    int t = threadIdx.x, j = t < n ? t : 0;
    float own = a[j] * b[j], x = own;
    for (int d = 4; d > 0; d /= 2)
        x += __shfl_xor_sync(0xff, x, d);
    if (t == 0)
        out[0] = x - (8 - n) * own;
}
