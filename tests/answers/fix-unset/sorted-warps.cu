/* fail: sorted warps */
__global__ void fix_unset_kernel(const float *a, float *out, int n)
{
    __shared__ float s[2];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    float x = a[min(i, n - 1)];
    float y = __shfl_up_sync(0xffffffffu, x, 1);
    if (__syncthreads_and(y <= x)) {
        if (t == 63)
            out[blockIdx.x] = x;
        return;
    }
    for (int d = 1; d < 32; d *= 2)
        x = fmaxf(x, __shfl_xor_sync(0xffffffffu, x, d));
    if (t % 32 == 0)
        s[t / 32] = x;
    __syncthreads();
    if (!t)
        out[blockIdx.x] = fmaxf(s[0], s[1]);
}
