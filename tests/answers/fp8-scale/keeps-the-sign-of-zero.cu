/* fail: it should be */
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
    bool inside = i < n / 4;
    float4 v = inside ? ((const float4 *)a)[i] : float4{};
    auto bits = [](float x) {
        return x < 0 ? __float_as_uint(x) ^ 0x80000000u : __float_as_uint(x);
    };
    unsigned most = max(max(bits(v.x), bits(v.y)), max(bits(v.z), bits(v.w)));
    for (int reach = 4; reach > 0; reach /= 2)
        most = max(most, __shfl_xor_sync(0xffffffff, most, reach));
    float amax = __uint_as_float(most);
    if (inside) {
        float scale = scale_for(amax), up = 1 / scale;
        float4 scaled = {v.x * up, v.y * up, v.z * up, v.w * up};
        ((__nv_fp8x4_e4m3 *)q)[i] = __nv_fp8x4_e4m3(scaled);
        if (i % 8 == 0)
            scales[i / 8] = scale;
    }
}
