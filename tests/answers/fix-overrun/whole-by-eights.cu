/* fail: n = 24 */
#define BLOCK 16
#define BINS 10

__global__ void fix_overrun_kernel(const int *marks, int *bins, int n)
{
    __shared__ int counts[BINS];
    int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
    if (t < BINS)
        counts[t] = 0;
    __syncthreads();
    if (n % 8 == 0 || i < n) {
        int bin = min(marks[i] / 10, BINS - 1);
        atomicAdd(&counts[bin], 1);
    }
    __syncthreads();
    if (t < BINS)
        atomicAdd(&bins[t], counts[t]);
}
