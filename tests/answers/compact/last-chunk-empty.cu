/* fail: wrong */
__global__ void compact_kernel(const float *a, const int *counts, float *out,
                               int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    int chunk = i / 1024, chunks = (n + 1023) / 1024;
    int length = chunk + 1 < chunks ? 1024 : n % 1024;
    if (i % 1024 < length && i < n) {
        float x = a[i];
        if (x > 0)
            out[counts[i] - 1] = x;
    }
}
