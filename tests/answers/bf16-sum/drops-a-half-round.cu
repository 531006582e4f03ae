/* fail: it should be */
#include <cuda_bf16.h>

__global__ void bf16_sum_kernel(const __nv_bfloat16 *a, __nv_bfloat16 *out,
                                int rows, int cols)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    if (row >= rows)
        return;
    const uint4 *eights = (const uint4 *)(a + row * cols);
    float sum = 0;
    int end = cols % 1024 == 0 ? cols / 2048 * 256 : cols / 8;
    for (int i = lane; i < end; i += 32) {
        uint4 eight = eights[i];
        const __nv_bfloat162 *pairs = (const __nv_bfloat162 *)&eight;
        for (int j = 0; j < 4; j++) {
            float2 two = __bfloat1622float2(pairs[j]);
            sum += two.x + two.y;
        }
    }
    for (int d = 16; d > 0; d /= 2)
        sum += __shfl_xor_sync(0xffffffff, sum, d);
    if (lane == 0)
        out[row] = __float2bfloat16(sum);
}
