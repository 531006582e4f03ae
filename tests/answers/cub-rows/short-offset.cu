/* fail: race */
#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
using Load = cub::BlockLoad<float, 64, 2, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
using Scan = cub::BlockScan<float, 64, cub::BLOCK_SCAN_WARP_SCANS>;
using Store = cub::BlockStore<float, 64, 2, cub::BLOCK_STORE_WARP_TRANSPOSE>;

__global__ void cub_rows_kernel(const float *a, float *out, int cols)
{
    __shared__ Load::TempStorage load;
    __shared__ Scan::TempStorage scan;
    __shared__ Store::TempStorage store;
    unsigned short first = blockIdx.x * cols;
    float carry = 0;
    for (int c = 0; c < cols; c += 128) {
        float v[2], total;
        Load(load).Load(a + first + c, v, cols - c, 0.f);
        if (threadIdx.x == 0)
            v[0] += carry;
        Scan(scan).InclusiveSum(v, v, total);
        carry = total;
        Store(store).Store(out + first + c, v, cols - c);
        __syncthreads();
    }
}
