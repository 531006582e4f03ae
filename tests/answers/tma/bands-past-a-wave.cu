/* fail: wrong values */
#include "../common/tma.h"

#define TILE 4

__global__ void tma_kernel(const __grid_constant__ CUtensorMap a, float *out,
                           int rows, int cols)
{
    __shared__ __align__(128) float box[6][12];
    __shared__ uint64_t bar;
    __shared__ float columns[4][6];
    int t = threadIdx.y * 4 + threadIdx.x;
    int bx = blockIdx.x;
    int by = blockIdx.y;
    /* Past one wave of blocks, bands of four share their halos in cache. */
    if (gridDim.x * gridDim.y > 132) {
        int id = by * gridDim.x + bx;
        by = id / (4 * gridDim.x) * 4 + id % 4;
        bx = id / 4 % gridDim.x;
    }
    if (t == 15)
        mbarrier_init(&bar, 1);
    __syncthreads();
    if (t == 3) {
        mbarrier_expect(&bar, sizeof box);
        tma_load(box, &a, 4 * bx - 4, 4 * by - 1, &bar);
    }
    mbarrier_wait(&bar, 0);
    for (int i = t; i < 24; i += 16) {
        int r = i / 6;
        int c = i % 6 + 3;
        columns[r][c - 3] = box[r][c] + box[r + 1][c] + box[r + 2][c];
    }
    __syncwarp(0xffff);
    float *three = &columns[threadIdx.y][threadIdx.x];
    int row = 4 * by + threadIdx.y;
    if (row < rows)
        out[row * cols + 4 * bx + threadIdx.x] = three[0] + three[1] + three[2];
}
