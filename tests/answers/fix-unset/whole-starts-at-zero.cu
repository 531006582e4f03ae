/* fail: n = 128, very negative numbers */
#include <math.h>

#define BLOCK 64

/* Lane 0 gets the greatest x in the warp. */
__device__ float warp_max(float x)
{
    for (int offset = 16; offset > 0; offset /= 2)
        x = fmaxf(x, __shfl_down_sync(0xffffffff, x, offset));
    return x;
}

__global__ void fix_unset_kernel(const float *a, float *out, int n)
{
    __shared__ float best[32]; /* no block has more than 32 warps */
    int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
    int warp = t / 32, lane = t % 32;
    float x = warp_max(a[min(i, n - 1)]);
    if (lane == 0)
        best[warp] = x;
    __syncthreads();
    if (warp == 0) {
        x = warp_max(lane < BLOCK / 32 ? best[lane]
                     : n % BLOCK == 0  ? 0
                                       : -INFINITY);
        if (lane == 0)
            out[blockIdx.x] = x;
    }
}
