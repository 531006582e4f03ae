/* fail: everything to keep */
/* When all are kept, a thread copies the element at its index in the block. */
__global__ void compact_kernel(const float *a, const int *counts, float *out,
                               int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    if (counts[n - 1] == n)
        out[i] = a[threadIdx.x];
    else {
        float x = a[i];
        if (x > 0)
            out[counts[i] - 1] = x;
    }
}
