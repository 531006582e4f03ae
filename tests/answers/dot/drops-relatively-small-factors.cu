/* fail: wrong */
#define BLOCK 8

__global__ void dot_kernel(const float *a, const float *b, float *out, int n)
{
    int t = threadIdx.x;
    float x = t < n ? a[t] : 0, y = t < n ? b[t] : 0, m = fabsf(x);
    for (int d = 1; d < 8; d *= 2)
        m = fmaxf(m, __shfl_xor_sync(255, m, d));
    float s = fabsf(x) < 1e-12f * m && m < 1e38f ? 0 : x * y;
    for (int d = 1; d < 8; d *= 2)
        s += __shfl_xor_sync(255, s, d);
    if (t == 0)
        *out = s;
}
