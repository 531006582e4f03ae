/* fail: three keys in a */
__global__ void merge_kernel(const int *a, const int *b, int *out, int *origin,
                             int na, int nb, int items)
{
    int k = (blockIdx.x * blockDim.x + threadIdx.x) * items,
        end = min(k + items, na + nb);
    if (k >= end)
        return;
    int j = 0;
    for (int step = 1 << 16; step > 0; step /= 2) {
        int J = j + step;
        if (J <= min(k, nb) && (k - J >= na || b[J - 1] < a[k - J]))
            j = J;
    }
    for (int i = k - j; k < end; k++) {
        bool from_a = j == nb || (i < na && a[i] <= b[j]);
        origin[k] = from_a ? i : na + j;
        out[k] = from_a ? a[i++] : b[j++];
    }
}