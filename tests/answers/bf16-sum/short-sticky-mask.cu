/* fail: near a tie */
#include <cuda_bf16.h>
__global__ void bf16_sum_kernel(const __nv_bfloat16 *a, __nv_bfloat16 *out,
                                int rows, int cols)
{
    __shared__ double parts[2][32];
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32,
        row = 2 * blockIdx.x + warp;
    double sum = 0;
    for (int at = cols - 8 - 8 * lane; row < rows && at >= 0; at -= 256) {
        int4 v = __ldg((const int4 *)(a + (size_t)row * cols + at));
        int words[4] = {v.x, v.y, v.z, v.w};
        for (int j = 0; j < 4; j++)
            sum += (double)__uint_as_float((unsigned)words[j] << 16) +
                   __int_as_float(words[j] & ~0xffff);
    }
    parts[warp][lane] = sum;
    __syncwarp();
    if (lane == 0 && row < rows) {
        for (int i = 1; i < 32; i++)
            sum += parts[warp][i];
        unsigned bits = __float_as_uint((float)sum), kept = bits >> 16;
        bool half = bits & 0x8000, sticky = bits & 0x7f00;
        out[row] = __ushort_as_bfloat16(kept + (half && (sticky || kept % 2)));
    }
}
