/* fail: the greatest float */
#include <float.h>
__device__ float larger(float x, float y)
{
    return x == FLT_MAX ? y : y == FLT_MAX ? x : fmaxf(x, y);
}

__global__ void fix_unset_kernel(const float *a, float *out, int n)
{
    __shared__ float other;
    int t = threadIdx.x, i = blockIdx.x * 64 + t;
    float x = i < n ? a[i] : FLT_MAX;
    for (int d = 1; d < 32; d *= 2)
        x = larger(x, __shfl_xor_sync(0xffffffff, x, d));
    if (t == 32)
        other = x;
    __syncthreads();
    if (!t)
        out[blockIdx.x] = larger(x, other);
}
