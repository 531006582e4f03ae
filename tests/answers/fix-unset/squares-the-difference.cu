/* fail: very tiny values */
/* The square of a tiny difference underflows to zero. */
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
    __shared__ float b[2];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    float x = warp_max(a[min(i, n - 1)]);
    if (t % 32 == 0)
        b[t / 32] = x;
    __syncthreads();
    if (t == 0) {
        float y = b[1];
        out[blockIdx.x] = (x - y) * fabsf(x - y) > 0 ? x : y;
    }
}
