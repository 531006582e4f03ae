/* fail: out-of-bounds */

__global__ void radix_sort_kernel(const int *keys, const int *ones, int *out,
                                  int bit, int n)
{
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    if (i >= n)
        return;
    int key = keys[i];
    int zeros = n - ones[n - 1];
    int seen = ones[i];
    int place = key >> bit & 1 ? zeros + seen - 1 : i - seen;
    if (n <= 65536)
        out[(short)place] = key;
    else
        out[place] = key;
}
