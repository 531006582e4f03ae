/* fail: maxima that look like padding */
__global__ void fix_unset_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    __shared__ float second;
    float x = a[min(i, n - 1)];
    for (int d = 16; d; d /= 2)
        x = fmaxf(x, __shfl_down_sync(~0u, x, d));
    if (t == 32)
        second = i < n ? x : -1; /* the second warp may have had nothing */
    __syncthreads();
    if (t == 0) {
        float y = second;
        out[blockIdx.x] = y == -1 ? x : fmaxf(x, y);
    }
}
