/* fail: n = 2176 */
__global__ void wide_copy_kernel(const float *a, float *out, int n)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x, vectors = n / 4;
    if (n % blockDim.x == 0 || t < vectors)
        ((float4 *)out)[t] = ((const float4 *)a)[t];
    int i = 4 * vectors + t;
    if (i < n)
        out[i] = a[i];
}
