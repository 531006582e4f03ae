/* fail: many zeros */
__global__ void conv1d_kernel(const float *a, const float *b, float *out, int n,
                              int taps)
{
    __shared__ float s[11], f[4];
    int t = threadIdx.x, i = blockIdx.x * 8 + t;
    s[t] = i < n ? a[i] : 0;
    if (t < taps)
        f[t] = b[t];
    if (t > 4)
        s[t + 3] = i + 3 < n ? a[i + 3] : 0;
    bool any = __syncthreads_or(s[t] != 0);
    float r = 0;
    for (int j = 0; any && j < taps; j++)
        r += s[t + j] * f[j];
    if (i < n)
        out[i] = r;
}
