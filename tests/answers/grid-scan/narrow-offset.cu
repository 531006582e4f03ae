/* fail: wrong values */
#define BLOCK 4

__global__ void grid_scan_kernel(const int *sums, int *x, int n)
{
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    if (blockIdx.x == 0 || i >= n)
        return;
    int offset = sums[blockIdx.x - 1];
    if (offset >= -32768 && offset <= 32768)
        x[i] += (short)offset;
    else
        x[i] += offset;
}
