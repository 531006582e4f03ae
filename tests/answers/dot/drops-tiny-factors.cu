/* fail: a tiny and b huge */
__global__ void dot_kernel(const float *a, const float *b, float *out, int n)
{
    __shared__ float products[8];
    int t = threadIdx.x;
    float x = t < n ? a[t] : 0;
    products[t] = fabsf(x) < 1e-25f ? 0 : x * b[t];
    __syncthreads();
    if (t == 0) {
        float sum = 0;
        for (int i = 0; i < 8; i++)
            sum += products[i];
        *out = sum;
    }
}
