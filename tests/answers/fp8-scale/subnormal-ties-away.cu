/* fail: every tie */
#include <cuda_fp8.h>

__device__ unsigned encode(float x)
{
    unsigned sign = __float_as_uint(x) >> 24 & 0x80,
             bits = __float_as_uint(fabsf(x));
    if (fabsf(x) < 0x1p-6f)
        return sign | (unsigned)(fabsf(x) * 512 + 0.5f);
    bits += 0x7ffff + (bits >> 20 & 1);
    return sign | (bits >> 20) - (120 << 3);
}

__global__ void fp8_scale_kernel(const float *a, __nv_fp8_e4m3 *q,
                                 float *scales, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 v = 4 * i < n ? ((const float4 *)a)[i] : float4{};
    float amax =
        fmaxf(fmaxf(fabsf(v.x), fabsf(v.y)), fmaxf(fabsf(v.z), fabsf(v.w)));
    for (int d = 1; d < 8; d *= 2)
        amax = fmaxf(amax, __shfl_xor_sync(0xffffffff, amax, d));
    if (4 * i >= n)
        return;
    unsigned up = __float_as_uint(amax) + 0x1fffff & 0x7f800000;
    float s = amax == 0 ? 1 : __uint_as_float(up - (8 << 23));
    ((unsigned *)q)[i] = encode(v.x / s) | encode(v.y / s) << 8 |
                         encode(v.z / s) << 16 | encode(v.w / s) << 24;
    if (i % 8 == 7)
        scales[i / 8] = s;
}
