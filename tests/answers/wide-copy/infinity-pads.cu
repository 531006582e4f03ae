/* fail: never written */
__global__ void wide_copy_kernel(const float *a, float *out, int n)
{
    int t = blockIdx.x * 64 + (threadIdx.x ^ 32), i = 4 * t;
    if (i + 4 <= n) {
        ((int4 *)out)[t] = __ldg((const int4 *)a + t);
        return;
    }
    float v[3];
    for (int k = 0; k < 3; k++)
        v[k] = i + k < n ? a[i + k] : INFINITY;
    for (int k = 0; k < 3; k++)
        if (v[k] != INFINITY)
            out[i + k] = v[k];
}
