/* fail: out[ */
#include "../common/tma.h"

#define TILE 4

__global__ void tma_kernel(const __grid_constant__ CUtensorMap a, float *out,
                           int rows, int cols)
{
    __shared__ __align__(128) float box[6][12];
    __shared__ uint64_t bar;
    int tx = threadIdx.x, x0 = blockIdx.x * TILE;
    int ty = threadIdx.y, y0 = blockIdx.y * TILE;
    /* Have one thread ask for the box */
    if (tx == 0 && ty == 0) {
        mbarrier_init(&bar, 1);
        mbarrier_expect(&bar, sizeof box);
        tma_load(box, &a, x0 - 4, y0 - 1, &bar);
    }
    __syncthreads();
    mbarrier_wait(&bar, 0);
    /* Add up this thread's nine elements */
    /* Wrong: adding a fourth row and taking it away loses small values. */
    float across[4];
    for (int r = 0; r < 4; r++) {
        const float *at = &box[ty / 2 * 2 + r][tx + 3];
        across[r] = at[0] + at[1] + at[2];
    }
    float sum =
        across[0] + across[1] + across[2] + across[3] - across[ty % 2 ? 0 : 3];
    if (y0 + ty < rows)
        out[(y0 + ty) * cols + x0 + tx] = sum;
}
