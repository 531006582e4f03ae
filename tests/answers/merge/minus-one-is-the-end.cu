/* fail: keys near zero */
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
    int k = (blockIdx.x * 8 + threadIdx.x) * items,
        end = min(k + items, na + nb);
    if (k >= end)
        return;
    int i = co_rank(a, b, na, nb, k), j = k - i;
    const int NONE = -1;
    int x = i < na ? a[i] : NONE, y = j < nb ? b[j] : NONE;
    for (; k < end; k++)
        if (y == NONE || (x != NONE && x <= y)) {
            out[k] = x;
            origin[k] = i++;
            x = i < na ? a[i] : NONE;
        } else {
            out[k] = y;
            origin[k] = na + j++;
            y = j < nb ? b[j] : NONE;
        }
}
