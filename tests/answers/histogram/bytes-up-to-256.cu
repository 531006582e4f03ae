/* fail: wrong values */
#define BINS 4

__global__ void histogram_kernel(const int *a, int *out, int n)
{
    __shared__ int bins[4];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    if (t < 4)
        bins[t] = 0;
    __syncthreads();
    int mine[4] = {0, 0, 0, 0};
    int share = (n + 23) / 24;
    if (share <= 256) {
        unsigned packed = 0;
        for (int k = i; k < n; k += 24)
            packed += 1u << 8 * a[k];
        for (int b = 0; b < 4; b++)
            mine[b] = packed >> 8 * b & 255;
    } else {
        for (int k = i; k < n; k += 24)
            mine[a[k]]++;
    }
    for (int b = 0; b < 4; b++)
        atomicAdd(&bins[b], mine[b]);
    __syncthreads();
    if (t < 4)
        atomicAdd(&out[t], bins[t]);
}
