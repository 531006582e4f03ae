/* fail: out[ */
#include <cuda_fp16.h>

#define GROUP 128
#define ROWS 4

__device__ float warp_sum(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    return x;
}

__device__ half2 as_half2(unsigned bits)
{
    return *(half2 *)&bits;
}

/* word & mask | bits. 0xea is that function's table of eight results. */
__device__ unsigned mask_and_set(unsigned word, unsigned mask, unsigned bits)
{
    asm("lop3.b32 %0, %0, %1, %2, 0xea;" : "+r"(word) : "r"(mask), "r"(bits));
    return word;
}

__device__ half2 unpack(unsigned word, int pair)
{
    unsigned bits = mask_and_set(word >> 4 * pair, 0x000f000f, 0x64006400);
    return __hsub2(as_half2(bits), as_half2(0x64086408));
}

__device__ float dot32(uint4 codes, const uint4 xs[4])
{
    const unsigned *words = (unsigned *)&codes, *pairs = (unsigned *)xs;
    half2 dot = {};
    for (int i = 0; i < 16; i++)
        dot = __hfma2(unpack(words[i / 4], i % 4), as_half2(pairs[i]), dot);
    return __low2float(dot) + __high2float(dot);
}

__launch_bounds__(128, 4) __global__
    void int4_gemv_kernel(const unsigned *w, const half *scales, const half *x,
                          float *out, int rows, int cols)
{
    /* Find this warp's rows */
    int top = (blockIdx.x * blockDim.x + threadIdx.x) / 32 * ROWS;
    int lane = threadIdx.x % 32;
    if (top >= rows)
        return;
    float sum[ROWS] = {}, unit[ROWS] = {};
    /* Take the weights thirty-two at a time */
    for (unsigned i = lane; i < cols / 32; i += 32) {
        /* Load 32 columns of each row, and of x */
        uint4 codes[ROWS], xs[4];
        float scale[ROWS];
        for (int r = 0; r < ROWS; r++) {
            unsigned at = (top + r) * (cols / 32) + i;
            codes[r] = __ldcs((const uint4 *)w + at);
            scale[r] = scales[at / (GROUP / 32)];
        }
        for (int j = 0; j < 4; j++)
            xs[j] = ((const uint4 *)x)[4 * i + j];
        for (int r = 0; r < ROWS; r++) {
            /* Keeps the sum in units of the last scale. Wrong: that may be 0. */
            sum[r] =
                sum[r] * __fdividef(unit[r], scale[r]) + dot32(codes[r], xs);
            unit[r] = scale[r];
        }
    }
    /* Add up the lanes' sums */
    for (int r = 0; r < ROWS; r++) {
        float total = warp_sum(sum[r] * unit[r]);
        if (lane == 0)
            out[top + r] = total;
    }
}
