/* fail: levels[ */
__global__ void bfs_kernel(const int *row_ptr, const int *col_idx,
                           const int *frontier, const int *starts, int count,
                           int level, int *levels, int *next, int *found)
{
    int l = threadIdx.x, e = blockIdx.x * 32 + l, total = starts[count], v = -1;
    if (e < total) {
        int k = 0;
        for (int d = 1 << 17; d; d /= 2)
            if (k + d < count && starts[k + d] <= e)
                k += d;
        v = col_idx[row_ptr[frontier[k]] + e - starts[k]];
    }
    unsigned same = __match_any_sync(~0u, (int)(unsigned short)v);
    bool won = v >= 0 && __ffs(same) - 1 == l &&
               atomicCAS(levels + v, -1, level) == -1;
    unsigned m = __ballot_sync(~0u, won);
    int base = 0;
    if (l == 0 && m)
        base = atomicAdd(found, __popc(m));
    base = __shfl_sync(~0u, base, 0);
    if (won)
        next[base + __popc(m & ((1u << l) - 1))] = v;
}
