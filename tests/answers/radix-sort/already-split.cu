/* fail: a single 1 in each pass */
__global__ void radix_sort_kernel(const int *keys, const int *ones, int *out,
                                  int bit, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (i >= n)
        return;
    int key = keys[i], total = ones[n - 1],
        zeros =
            n -
            total; /* no 1 before the last place, or none at all: nothing moves */
    if (total <= 1 && (total == 0 || ones[max(n - 3, 0)] == 0))
        out[i] = key;
    else
        out[key >> bit & 1 ? zeros + ones[i] - 1 : i - ones[i]] = key;
}
