/* fail: wrong values */
#include "../common/wgmma.h"

__global__ void wgmma_kernel(const __grid_constant__ CUtensorMap a,
                             const __grid_constant__ CUtensorMap b, float *out,
                             int M, int K)
{
    __shared__ __align__(1024) half as[2][64][64], bs[2][16][64];
    __shared__ uint64_t bars[2];
    int t = threadIdx.x;
    int tiles = (K + 63) / 64;
    if (t == 0) {
        mbarrier_init(&bars[0], 1);
        mbarrier_init(&bars[1], 1);
    }
    __syncthreads();
    float acc[8] = {};
    for (int i = -1; i < tiles; i++) {
        int next = i + 1;
        if (t == 0 && next < tiles) {
            /* Past two stages, neighbouring blocks start at different tiles. */
            int which = next + (tiles > 2 ? blockIdx.x : 0);
            if (which >= tiles)
                which -= tiles;
            mbarrier_expect(&bars[next % 2], sizeof as[0] + sizeof bs[0]);
            tma_load(as[next % 2], &a, 64 * which, 64 * blockIdx.x,
                     &bars[next % 2]);
            tma_load(bs[next % 2], &b, 64 * which, 0, &bars[next % 2]);
        }
        if (i < 0)
            continue;
        mbarrier_wait(&bars[i % 2], i / 2 % 2);
        wgmma_fence();
        for (int k = 48; k >= 0; k -= 16)
            wgmma_m64n16k16(acc, descriptor(&as[i % 2][0][k]),
                            descriptor(&bs[i % 2][0][k]));
        wgmma_commit();
        wgmma_wait<0>();
        __syncthreads();
    }
    for (int i = 0; i < 8; i += 2) {
        int row = 64 * blockIdx.x + t / 32 * 16 + t % 32 / 4 + (i & 2) * 4;
        if (row < M)
            *(float2 *)&out[row * 16 + i / 4 * 8 + t % 4 * 2] = {acc[i],
                                                                 acc[i + 1]};
    }
}
