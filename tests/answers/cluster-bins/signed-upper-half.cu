/* fail: wrong values */
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

#define SLICE 4 /* the bins that a block can hold, and its threads */

__global__ void __cluster_dims__(2)
    cluster_bins_kernel(const int *a, int *out, int n)
{
    __shared__ int bins[SLICE];
    cg::cluster_group cluster = cg::this_cluster();
    int t = threadIdx.x;
    bins[t] = 0;
    cluster.sync();
    /* Count each element in the block that holds its bin */
    int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + t; i < n; i += stride) {
        int bin = a[i];
        atomicAdd(cluster.map_shared_rank(&bins[bin / 2], 0),
                  1 << bin % 2 * 16);
    }
    cluster.sync();
    int bin = cluster.block_rank() * SLICE + t;
    int both = *cluster.map_shared_rank(&bins[bin / 2], 0);
    cluster.sync();
    atomicAdd(&out[bin], bin % 2 ? both >> 16 : both & 0xffff);
}
