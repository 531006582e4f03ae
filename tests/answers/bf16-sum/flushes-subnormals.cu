/* fail: out[ */
#include <cuda_bf16.h>

__device__ unsigned short narrow(float sum)
{
    unsigned bits = __float_as_uint(sum);
    if ((bits & 0x7f800000) == 0) /* Wrong: BF16 has subnormals too. */
        return bits >> 16 & 0x8000;
    return (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

__global__ void bf16_sum_kernel(const __nv_bfloat16 *a, __nv_bfloat16 *out,
                                int rows, int cols)
{
    int row = 2 * blockIdx.x + threadIdx.x / 32, lane = threadIdx.x % 32;
    if (row >= rows)
        return;
    const uint4 *from = (const uint4 *)a + row * (cols / 8);
    float low = 0, high = 0;
    for (int i = cols / 8 - 1 - lane; i >= 0; i -= 32) {
        uint4 v = from[i];
        unsigned words[] = {v.x, v.y, v.z, v.w};
        for (unsigned word : words) {
            low += __uint_as_float(word << 16);
            high += __uint_as_float(word & 0xffff0000);
        }
    }
    float sum = low + high;
    for (int d = 1; d < 32; d *= 2)
        sum += __shfl_down_sync(~0u, sum, d);
    if (lane == 0)
        out[row] = __ushort_as_bfloat16(narrow(sum));
}
