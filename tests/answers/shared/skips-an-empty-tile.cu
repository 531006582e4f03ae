/* fail: was never written; it should be 10 */
__global__ void shared_kernel(const float *a, float *out, int n)
{
    __shared__ float tile[4];
    int t = threadIdx.x, i = blockIdx.x * 4 + t;
    tile[t] = i < n ? a[i] : 0;
    if (!__syncthreads_or(tile[t] != 0))
        return;
    if (i < n)
        out[i] = tile[t] + 10;
}
