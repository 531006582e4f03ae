/* fail: one to keep */
__global__ void compact_kernel(const float *a, const int *counts, float *out,
                               int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (i >= n)
        return;
    float v = a[i];
    int c = counts[i];
    if (c == 0)
        return;
    if (v > 0 || (i == n - 1 && c == 1))
        out[c - 1] = v;
}
