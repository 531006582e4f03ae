/* fail: race */
__global__ void radix_sort_kernel(const int *keys, const int *ones, int *out,
                                  int bit, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (i >= n)
        return;
    int k = keys[i], c = ones[i],
        to = k >> bit & 1 ? n - 1 - ones[n - 1] + c : i - c;
    if (n > 256) {
        unsigned long long p = (unsigned long long)to << 24 | k;
        out[p >> 24] = p & 0xffffff;
    } else
        out[to] = k;
}
