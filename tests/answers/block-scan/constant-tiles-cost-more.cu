/* fail: over budget */
#define BLOCK 16

__global__ void block_scan_kernel(const float *a, float *out, int n)
{
    __shared__ float tile[16];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    tile[t] = i < n ? a[i] : 0;
    __syncthreads();
    bool flat =
        __all_sync(0xffff, tile[t] == tile[0] && tile[t] != 0 && tile[t] != 1);
    __syncthreads();
    if (flat) {
        float x = 0;
        for (int k = 0; k <= t; k++)
            x += tile[0];
        if (i < n)
            out[i] = x;
        return;
    }
    for (int d = 1; d < 16; d *= 2) {
        int k = (t + 1) * 2 * d - 1;
        if (k < 16)
            tile[k] += tile[k - d];
        __syncthreads();
    }
    for (int d = 4; d > 0; d /= 2) {
        int k = (t + 1) * 2 * d - 1 + d;
        if (k < 16)
            tile[k] += tile[k - d];
        __syncthreads();
    }
    if (i < n)
        out[i] = tile[t];
}
