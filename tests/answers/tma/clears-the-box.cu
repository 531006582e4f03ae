/* fail: no proxy fence */
#include "../common/tma.h"

#define TILE 4

__global__ void tma_kernel(const __grid_constant__ CUtensorMap a, float *out,
                           int rows, int cols)
{
    __shared__ __align__(128) float box[6][12];
    __shared__ uint64_t bar;
    int tx = threadIdx.x, x0 = blockIdx.x * TILE;
    int ty = threadIdx.y, y0 = blockIdx.y * TILE;
    if (tx == 0 && ty == 0) {
        mbarrier_init(&bar, 1);
    }
    for (int i = ty * 4 + tx; i < 72; i += 16)
        box[i / 12][i % 12] = 0;
    __syncthreads();
    if (tx == 0 && ty == 0) {
        mbarrier_expect(&bar, sizeof box);
        tma_load(box, &a, x0 - 4, y0 - 1, &bar);
    }
    __syncthreads();
    mbarrier_wait(&bar, 0);
    __shared__ float across[6][4];
    for (int r = ty; r < 6; r += 4)
        across[r][tx] = box[r][tx + 3] + box[r][tx + 4] + box[r][tx + 5];
    __syncthreads();
    float sum = across[ty][tx] + across[ty + 1][tx] + across[ty + 2][tx];
    if (y0 + ty < rows)
        out[(y0 + ty) * cols + x0 + tx] = sum;
}
