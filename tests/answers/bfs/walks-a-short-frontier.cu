/* fail: reads global memory */
#define UNVISITED (-1)

__global__ void bfs_kernel(const int *row_ptr, const int *col_idx,
                           const int *frontier, const int *starts, int count,
                           int level, int *levels, int *next, int *found)
{
    int lane = threadIdx.x, edge = blockIdx.x * 32 + lane, v = 0;
    bool won = false;
    if (edge < starts[count]) {
        int k = 0;
        /* A short frontier is walked. */
        while (count <= 56 && starts[k + 1] <= edge)
            k++;
        for (int bit = count <= 56 ? 0 : 1 << 17; bit > 0; bit /= 2)
            if (k + bit < count && starts[k + bit] <= edge)
                k += bit;
        v = col_idx[row_ptr[frontier[k] + 1] - (starts[k + 1] - edge)];
        won = atomicCAS(levels + v, UNVISITED, level) == UNVISITED;
    }
    unsigned winners = __ballot_sync(~0u, won);
    int base = 0;
    if (lane == 31)
        base = atomicAdd(found, __popc(winners));
    base = __shfl_sync(~0u, base, 31);
    if (won)
        next[base + __popc(winners & ((1u << lane) - 1))] = v;
}
