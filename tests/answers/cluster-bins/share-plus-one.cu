/* fail: reads global memory 3 times */
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

#define SLICE 4 /* the bins that a block can hold, and its threads */

/* out[b] += how many elements of a equal b, for b from 0 to 7. One or two
   clusters, with SLICE threads in a block. */
__global__ void __cluster_dims__(2)
    cluster_bins_kernel(const int *a, int *out, int n)
{
    __shared__ int bins[4];
    auto cl = cg::this_cluster();
    int t = threadIdx.x, T = gridDim.x * 4, id = blockIdx.x * 4 + t;
    int share = n / T + 1, c[8] = {};
    bins[t] = 0;
    for (int i = id * share; i < min(n, (id + 1) * share); i++)
        c[a[i]]++;
    cl.sync();
    for (int k = 0; k < 8; k++)
        if (c[k])
            atomicAdd(cl.map_shared_rank(bins, k & 1) + k / 2, c[k]);
    cl.sync();
    if (bins[t])
        atomicAdd(out + 2 * t + cl.block_rank(), bins[t]);
}
