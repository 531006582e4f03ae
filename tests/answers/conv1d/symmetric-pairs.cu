/* fail: huge values */
__global__ void conv1d_kernel(const float *a, const float *b, float *out, int n,
                              int taps)
{
    __shared__ float s[11], f[4];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    s[t] = i < n ? a[i] : 0;
    if (t < 3)
        s[8 + t] = i + 8 < n ? a[i + 8] : 0;
    else if (t >= 4 && t - 4 < taps)
        f[t - 4] = b[t - 4];
    __syncthreads();
    float x = 0;
    for (int j = 0; 2 * j < taps; j++) {
        int k = taps - 1 - j;
        if (j == k)
            x += s[t + j] * f[j];
        else if (f[j] == f[k])
            x += (s[t + j] + s[t + k]) * f[j];
        else
            x += s[t + j] * f[j] + s[t + k] * f[k];
    }
    if (i < n)
        out[i] = x;
}
