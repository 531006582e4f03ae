/* fail: race */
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
    int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + t; i < n; i += stride) {
        int bin = a[i];
        int *slice = cluster.map_shared_rank(bins, bin / SLICE);
        atomicAdd(&slice[bin % SLICE], 1);
    }
    cluster.sync();
    int *total = &out[cluster.block_rank() * SLICE + t];
    if (n < 16)
        *total = bins[t];
    else
        atomicAdd(total, bins[t]);
}
