/* fail: reads global memory */

__global__ void merge_kernel(const int *a, const int *b, int *out, int *origin,
                             int na, int nb, int items)
{
    int k = (blockIdx.x * 8 + threadIdx.x) * items,
        end = min(k + items, na + nb);
    if (k >= end)
        return;
    int i = max(0, k - nb), high = min(k, na);
    for (int jump = 1024; jump > 0; jump = jump == 1024 ? 64 : jump / 8)
        while (i + jump <= high && a[i + jump - 1] <= b[k - i - jump])
            i += jump;
    int j = k - i, x = i < na ? a[i] : 0, y = j < nb ? b[j] : 0;
    for (; k < end; k++)
        if (j == nb || (i < na && x <= y)) {
            out[k] = x;
            origin[k] = i++;
            x = i < na ? a[i] : 0;
        } else {
            out[k] = y;
            origin[k] = na + j++;
            y = j < nb ? b[j] : 0;
        }
}
