/* fail: wrong */
#define BLOCK 8

__global__ void reverse_kernel(const float *a, float *out, int n)
{
    __shared__ float tile[BLOCK];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    int m = min(8, n - (i - t));
    if (t < m)
        tile[t] = a[i];
    __syncthreads();
    if (t < m) {
        float x = tile[m - 1 - t];
        out[i] = fabsf(x) < 1.17549435e-38f ? 0 : x;
    }
}
