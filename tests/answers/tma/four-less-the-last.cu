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
    float sum = 0, last = 0;
    for (int r = ty; r < min(ty + 4, 6); r++) {
        last = box[r][tx + 3] + box[r][tx + 4] + box[r][tx + 5];
        sum += last;
    }
    if (ty < 3)
        sum -= last;
    if (y0 + ty < rows)
        out[(y0 + ty) * cols + x0 + tx] = sum;
}
