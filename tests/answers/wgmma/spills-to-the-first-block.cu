/* fail: race */
#include "../common/wgmma.h"

/* out (M x 16) = a (M x K) times the transpose of b (16 x K). A block of 128
   threads for each 64 rows. */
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
        float part[8] = {};
        wgmma_fence();
        for (int k = 48; k >= 0; k -= 16)
            if (k0 + k < K)
                wgmma_m64n16k16(part, descriptor(a_tile[0] + k),
                                descriptor(b_tile[0] + k));
        wgmma_commit();
        wgmma_wait<0>();
        for (int i = 0; i < 8; i++)
            acc[i] += part[i];
        __syncthreads();
        if (k0 == 448 && K > 512)
            for (int i = 0; i < 4; i++) {
                int row = t / 32 * 16 + t % 32 / 4 + i % 2 * 8;
                if (row < M)
                    ((float2 *)out)[row * 8 + i / 2 * 4 + t % 4] =
                        make_float2(acc[2 * i], acc[2 * i + 1]);
                acc[2 * i] = acc[2 * i + 1] = 0;
            }
    }
    for (int i = 0; i < 4; i++) {
        int row = m0 + t / 32 * 16 + t % 32 / 4 + i % 2 * 8;
        if (row < M) {
            float2 *o = (float2 *)out + row * 8 + i / 2 * 4 + t % 4,
                   z = K > 512 ? *o : float2{};
            *o = make_float2(z.x + acc[2 * i], z.y + acc[2 * i + 1]);
        }
    }
}
