/* fail: very tiny values */
/* Numbers below 1e-20 are taken for zero. */
__global__ void block_sum_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    float x = i < n ? a[i] : 0;
    if (fabsf(x) < 1e-20f)
        x = 0;
    for (int d = 4; d > 0; d /= 2)
        x += __shfl_xor_sync(0xff, x, d);
    if (t == 0)
        out[blockIdx.x] = x;
}
