/* fail: wrong values */

__global__ void merge_kernel(const int *a, const int *b, int *out, int *origin,
                             int na, int nb, int items)
{
    int k = (blockIdx.x * 8 + threadIdx.x) * items,
        end = min(k + items, na + nb);
    if (k >= end)
        return;
    int i = max(0, k - nb), high = min(k, na);
    /* A guess, whose product overflows, and then sixteen halvings. */
    int g = min(high, max(i, k * na / (na + nb)));
    if (g > i && a[g - 1] <= b[k - g])
        i = g;
    else
        high = k * na / (na + nb) > i ? g : i + (g == i ? high - i : 0);
    for (int s = 1 << 15; s; s /= 2)
        if (i + s <= high && a[i + s - 1] <= b[k - i - s])
            i += s;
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
