/* fail: wrong */
__global__ void radix_sort_kernel(const int *keys, const int *ones, int *out,
                                  int bit, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    int chunks = (n + 1023) / 1024;
    int length = i / 1024 + 1 < chunks ? 1024 : n % 1024;
    if (i >= n || i % 1024 >= length)
        return;
    int k = keys[i], o = ones[i];
    out[k >> bit & 1 ? n - ones[n - 1] + o - 1 : i - o] = k;
}
