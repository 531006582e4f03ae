/* fail: passes that move nothing */
/* A pass that moves nothing copies the first block's keys everywhere. */
__global__ void radix_sort_kernel(const int *keys, const int *ones, int *out,
                                  int bit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int zeros = n - ones[n - 1];
    if (zeros == 0 || zeros == n) {
        out[i] = keys[threadIdx.x];
        return;
    }
    int key = keys[i], before = ones[i];
    out[(key >> bit) & 1 ? zeros + before - 1 : i - before] = key;
}
