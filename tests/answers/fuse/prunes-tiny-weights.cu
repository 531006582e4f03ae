/* fail: tiny products */
__device__ float unit(const float *a, const float *b, int i, int n)
{
    if (i >= n)
        return 0;
    float weight = b[i];
    if (fabsf(weight) < 1e-12f)
        return 0;
    float t = a[i] * weight;
    return t > 0 ? t : 0;
}

__global__ void fuse_kernel(const float *a, const float *b, float *out, int n)
{
    int i = blockIdx.x * 4 + threadIdx.x;
    float mine = unit(a, b, i, n);
    float next = __shfl_down_sync(0xf, mine, 1, 4);
    if (threadIdx.x == 3)
        next = unit(a, b, i + 1, n);
    if (i < n)
        out[i] = next - mine;
}
