/* fail: n = 96, very negative numbers */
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
    bool idle = n % 32 == 0 && i >= n;
    float x = idle ? 0 : warp_max(a[min(i, n - 1)]);
    if (lane == 0)
        best[warp] = x;
    __syncthreads();
    if (warp == 0) {
        x = warp_max(lane < BLOCK / 32 ? best[lane] : -INFINITY);
        if (lane == 0)
            out[blockIdx.x] = x;
    }
}
