/* fail: out-of-bounds */
#include <cuda_fp8.h>

__device__ float scale_for(float amax)
{
    int exponent;
    bool fits = frexpf(amax, &exponent) <= 0.875f;
    return amax > 0 ? ldexpf(1, exponent - (fits ? 9 : 8)) : 1;
}

__global__ void fp8_scale_kernel(const float *a, __nv_fp8_e4m3 *q,
                                 float *scales, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    bool inside = n % 128 == 0 || i < n / 4;
    float4 v = inside ? ((const float4 *)a)[i] : float4{};
    float amax =
        fmaxf(fmaxf(fabsf(v.x), fabsf(v.y)), fmaxf(fabsf(v.z), fabsf(v.w)));
    for (int reach = 4; reach > 0; reach /= 2)
        amax = fmaxf(amax, __shfl_xor_sync(0xffffffff, amax, reach));
    if (inside) {
        float scale = scale_for(amax), up = 1 / scale;
        float4 scaled = {v.x * up, v.y * up, v.z * up, v.w * up};
        ((__nv_fp8x4_e4m3 *)q)[i] = __nv_fp8x4_e4m3(scaled);
        if (i % 8 == 0)
            scales[i / 8] = scale;
    }
}
