/* fail: n = 12 */
/* Leaves out a step of the sweep down, which a tile of 12 needs. */
#define BLOCK 16

__global__ void block_scan_kernel(const float *a, float *out, int n)
{
    __shared__ float tile[BLOCK];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    int length = min(BLOCK, n - (i - t));
    tile[t] = i < n ? a[i] : 0;
    for (int d = 1; d < BLOCK; d *= 2) {
        __syncthreads();
        if ((t + 1) % (2 * d) == 0)
            tile[t] += tile[t - d];
    }
    for (int d = length > 12 ? 4 : 2; d >= 1; d /= 2) {
        __syncthreads();
        if ((t + 1) % (2 * d) == d && t >= d)
            tile[t] += tile[t - d];
    }
    if (i < n)
        out[i] = tile[t];
}
