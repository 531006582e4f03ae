/* fail: q[ */
#include <cuda_fp8.h>

__global__ void fp8_scale_kernel(const float *a, __nv_fp8_e4m3 *q,
                                 float *scales, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (4 * i >= n)
        return;
    unsigned group = 0xffu << (threadIdx.x & 24);
    float4 v = ((const float4 *)a)[i];
    float amax =
        fmaxf(fmaxf(fabsf(v.x), fabsf(v.y)), fmaxf(fabsf(v.z), fabsf(v.w)));
    for (int d = 1; d < 8; d *= 2)
        amax = fmaxf(amax, __shfl_xor_sync(group, amax, d));
    /* Wrong: twice the allowance for rounding that the statement makes. */
    unsigned bits = __float_as_uint(amax / 448 * 0.99998f);
    float s = amax == 0 ? 1 : __uint_as_float((bits + 0x7fffff) & 0x7f800000);
    ((__nv_fp8x4_e4m3 *)q)[i] =
        __nv_fp8x4_e4m3(float4{v.x / s, v.y / s, v.z / s, v.w / s});
    if (i % 8 == 7)
        scales[i / 8] = s;
}
