/* fail: the lowest float */
__global__ void pooling_kernel(const float *a, float *out, int n)
{
    __shared__ float s[10];
    int t = threadIdx.x;
    const float none = -1e38f;
    if (t < 2)
        s[t] = none;
    if (t < n)
        s[t + 2] = a[t];
    __syncthreads();
    if (t < n) {
        float x = 0;
        for (int k = 0; k < 3; k++)
            if (s[t + k] > none)
                x += s[t + k];
        out[t] = x;
    }
}
