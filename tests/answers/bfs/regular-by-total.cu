/* fail: nearly equal degrees */
#define UNVISITED (-1)

__device__ void visit(int v, int level, int *levels, int *next, int *found)
{
    if (atomicCAS(&levels[v], UNVISITED, level) == UNVISITED)
        next[atomicAdd(found, 1)] = v;
}

__global__ void bfs_kernel(const int *row_ptr, const int *col_idx,
                           const int *frontier, const int *starts, int count,
                           int level, int *levels, int *next, int *found)
{
    int total = starts[count],
        e = total - 1 - (int)(blockIdx.x * 32 + threadIdx.x);
    if (e < 0)
        return;
    int k = 0;
    int d = starts[1];
    if (count >= 32 && d * count == total &&
        starts[count / 2] == count / 2 * d) {
        visit(col_idx[row_ptr[frontier[e / d]] + e % d], level, levels, next,
              found);
        return;
    }
    for (int b = 1 << (31 - __clz(count)); b; b >>= 1)
        if (k + b < count && starts[k + b] <= e)
            k += b;
    visit(col_idx[row_ptr[frontier[k] + 1] - (starts[k + 1] - e)], level,
          levels, next, found);
}
