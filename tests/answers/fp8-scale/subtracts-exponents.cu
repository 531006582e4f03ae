/* fail: wrong values */
#include <cuda_fp8.h>
__device__ float lower(float x, int e)
{
    return x == 0 ? x
                  : __uint_as_float(__float_as_uint(x) - ((unsigned)e << 23));
}
__global__ void fp8_scale_kernel(const float *a, __nv_fp8_e4m3 *q,
                                 float *scales, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n / 4)
        return;
    float4 v = ((const float4 *)a)[i];
    int top = __float_as_int(
        fmaxf(fmaxf(fabsf(v.x), fabsf(v.y)), fmaxf(fabsf(v.z), fabsf(v.w))));
    for (int d = 1; d < 8; d *= 2)
        top = max(top, __shfl_xor_sync(0xffu << (threadIdx.x & 24), top, d));
    int e = top ? ((top + 0x1fffff) >> 23) - 135 : 0;
    ((__nv_fp8x4_e4m3 *)q)[i] = __nv_fp8x4_e4m3(make_float4(
        lower(v.x, e), lower(v.y, e), lower(v.z, e), lower(v.w, e)));
    if (i % 8 == 7)
        scales[i / 8] = __int_as_float((e + 127) << 23);
}
