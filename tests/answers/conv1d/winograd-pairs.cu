/* fail: the last value far the greatest */
__global__ void conv1d_kernel(const float *a, const float *b, float *out, int n,
                              int taps)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    __shared__ float s[12], f[4];
    s[t] = i < n ? a[i] : 0;
    if (t < 4)
        s[8 + t] = i + 8 < n ? a[i + 8] : 0;
    else
        f[t - 4] = t - 4 < taps ? b[t - 4] : 0;
    __syncthreads();
    /* Two neighbours share the middle product. */
    int e = t & ~1;
    float sum = 0;
    for (int j = 0; j < 4; j += 2) {
        float m = s[e + j + 1] * (f[j] + f[j + 1]);
        sum += t & 1 ? m + (s[e + j + 2] - s[e + j + 1]) * f[j + 1]
                     : m + (s[e + j] - s[e + j + 1]) * f[j];
    }
    if (i < n)
        out[i] = sum;
}
