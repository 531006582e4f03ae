/* fail: values that look like padding */
__global__ void dot_kernel(const float *a, const float *b, float *out, int n)
{
    __shared__ float p[8], q[8];
    int t = threadIdx.x;
    p[t] = t < n ? a[t] : 0;
    q[t] = t < n ? b[t] : -1;
    __syncthreads();
    if (t == 0) {
        float s = 0;
        for (int j = 0; j < 8 && q[j] != -1; j++)
            s += p[j] * q[j];
        *out = s;
    }
}
