/* fail: wrong values */
#include "../common/wgmma.h"

#include <cuda_bf16.h>

__device__ void to_bf16(half *tile, int n)
{
    for (int i = threadIdx.x; i < n; i += 128)
        tile[i] = __ushort_as_half(
            __bfloat16_as_ushort(__float2bfloat16(__half2float(tile[i]))));
}

__device__ void wgmma_bf16(float acc[8], uint64_t a, uint64_t b)
{
    asm volatile("wgmma.mma_async.sync.aligned.m64n16k16.f32.bf16.bf16 "
                 "{%0, %1, %2, %3, %4, %5, %6, %7}, %8, %9, 1, 1, 1, 0, 0;"
                 : "+f"(acc[0]), "+f"(acc[1]), "+f"(acc[2]), "+f"(acc[3]),
                   "+f"(acc[4]), "+f"(acc[5]), "+f"(acc[6]), "+f"(acc[7])
                 : "l"(a), "l"(b));
}

__global__ void wgmma_kernel(const __grid_constant__ CUtensorMap a,
                             const __grid_constant__ CUtensorMap b, float *out,
                             int M, int K)
{
    /* Set up the tiles, the mbarrier and the accumulators */
    __shared__ __align__(1024) half a_tile[64][64], b_tile[16][64];
    __shared__ uint64_t bar;
    int t = threadIdx.x, m0 = blockIdx.x * 64;
    if (t == 0)
        mbarrier_init(&bar, 1);
    __syncthreads();
    float acc[8] = {};
    for (int k0 = 0; k0 < K; k0 += 64) {
        /* Load two tiles, and wait for them */
        if (t == 0) {
            mbarrier_expect(&bar, sizeof a_tile + sizeof b_tile);
            tma_load(a_tile, &a, k0, m0, &bar);
            tma_load(b_tile, &b, k0, 0, &bar);
        }
        mbarrier_wait(&bar, k0 / 64 % 2);
        /* Multiply them, 16 columns at a time */
        to_bf16(&a_tile[0][0], 64 * 64);
        to_bf16(&b_tile[0][0], 16 * 64);
        asm volatile("fence.proxy.async;" ::: "memory");
        __syncthreads();
        wgmma_fence();
        for (int k = 0; k < 64; k += 16)
            wgmma_bf16(acc, descriptor(&a_tile[0][k]),
                       descriptor(&b_tile[0][k]));
        wgmma_commit();
        wgmma_wait<0>();
        __syncthreads();
    }
    /* Store this thread's accumulators */
    int warp = t / 32, lane = t % 32;
    for (int i = 0; i < 8; i++) {
        int row = m0 + 16 * warp + lane / 4 + i / 2 % 2 * 8;
        int col = lane % 4 * 2 + i % 2 + i / 4 * 8;
        if (row < M)
            out[row * 16 + col] = acc[i];
    }
}
