/* fail: should be left alone */
/* The first element has no count before it, and gets the wrong test. */
__global__ void compact_kernel(const float *a, const int *counts, float *out,
                               int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float x = a[i];
    int before = i == 0 ? 0 : counts[i - 1];
    if (i == 0 ? x >= 0 : counts[i] > before)
        out[before] = x;
}
