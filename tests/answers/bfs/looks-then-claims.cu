/* fail: wrong values */
__global__ void bfs_kernel(const int *row_ptr, const int *col_idx,
                           const int *frontier, const int *starts, int count,
                           int level, int *levels, int *next, int *found)
{
    int lane = threadIdx.x, edge = blockIdx.x * 32 + lane, v = -1;
    if (edge < starts[count]) {
        int k = 0;
        for (int s = 1 << 17; s > 0; s /= 2)
            if (k + s < count && starts[k + s] <= edge)
                k += s;
        v = col_idx[row_ptr[frontier[k]] + edge - starts[k]];
    }
    unsigned same = __match_any_sync(~0u, v);
    bool won =
        v >= 0 && lane == __ffs(same) - 1 && atomicAdd(levels + v, 0) == -1;
    unsigned winners = __ballot_sync(~0u, won);
    int base = 0;
    if (lane == 0 && winners)
        base = atomicAdd(found, __popc(winners));
    base = __shfl_sync(~0u, base, 0);
    if (won) {
        atomicExch(levels + v, level);
        next[base + __popc(winners & ((1u << lane) - 1))] = v;
    }
}
