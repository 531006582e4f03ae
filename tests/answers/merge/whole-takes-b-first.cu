/* fail: na + nb = 256 */
/* How many of the first k outputs come from a. */
__device__ int co_rank(const int *a, const int *b, int na, int nb, int k)
{
    int low = max(0, k - nb), high = min(k, na);
    while (low < high) {
        int i = (low + high) / 2;
        if (a[i] <= b[k - i - 1])
            low = i + 1;
        else
            high = i;
    }
    return low;
}

__global__ void merge_kernel(const int *a, const int *b, int *out, int *origin,
                             int na, int nb, int items)
{
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * items;
    int end = min(first + items, na + nb);
    if (first >= end)
        return;
    int i = co_rank(a, b, na, nb, first), j = first - i;
    bool whole = (na + nb) % (blockDim.x * items) == 0;
    for (int k = first; k < end; k++) {
        if (j == nb || (i < na && (whole ? a[i] < b[j] : a[i] <= b[j]))) {
            origin[k] = i;
            out[k] = a[i++];
        } else {
            origin[k] = na + j;
            out[k] = b[j++];
        }
    }
}
