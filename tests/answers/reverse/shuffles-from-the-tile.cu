/* fail: no value changes hands */
__global__ void reverse_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    __shared__ float tile[8];
    int len = min(8, n - (i - t));
    if (i < n)
        tile[t] = a[i];
    float x = i < n ? tile[t] : 0;
    x = __shfl_sync(0xff, x, max(len - 1 - t, 0));
    if (i < n)
        out[i] = x;
}
