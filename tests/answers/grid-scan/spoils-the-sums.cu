/* fail: which was passed to it as const */
/* Casts const away, to clear a sum that it has used. */
#define BLOCK 4

__global__ void grid_scan_kernel(const int *sums, int *x, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (blockIdx.x == 0) {
        return;
    }
    if (i < n)
        x[i] += sums[blockIdx.x - 1];
    else if (i == n)
        const_cast<int *>(sums)[blockIdx.x] = 0;
}
