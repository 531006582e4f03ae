/* fail: a maximum of -0 */
/* -0 passes x >= 0, but its bits are the least int, so it never wins. */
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
    __shared__ int best;
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (t == 0)
        best = __float_as_int(-INFINITY);
    float x = warp_max(a[min(i, n - 1)]);
    __syncthreads();
    if (t % 32 == 0) {
        if (x >= 0)
            atomicMax(&best, __float_as_int(x));
        else
            atomicMin((unsigned *)&best, __float_as_uint(x));
    }
    __syncthreads();
    if (t == 1)
        out[blockIdx.x] = __int_as_float(best);
}
