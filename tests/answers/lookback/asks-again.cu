/* fail: wrong values */
/* Reads the flag again, by when the tile may have its prefix. */
#ifndef BLOCK
#define BLOCK 4
#endif

enum { NOTHING, AGGREGATE, PREFIX };

/* The sum of x over this thread and those before it in the block. */
__device__ int scan_block(int x)
{
    __shared__ int sums[BLOCK];
    int t = threadIdx.x;
    for (int d = 1; d < BLOCK; d *= 2) {
        sums[t] = x;
        __syncthreads();
        if (t >= d)
            x += sums[t - d];
        __syncthreads();
    }
    return x;
}

__global__ void lookback_kernel(const int *a, int *out, int *ticket,
                                int *status, int *aggregates, int *prefixes,
                                int n)
{
    __shared__ int tile, before;
    if (threadIdx.x == 0)
        tile = atomicAdd(ticket, 1);
    __syncthreads();
    int me = tile, i = me * BLOCK + threadIdx.x,
        sum = scan_block(i < n ? a[i] : 0);
    if (threadIdx.x == BLOCK - 1) {
        aggregates[me] = sum;
        __threadfence();
        atomicExch(status + me, AGGREGATE);
        int total = 0;
        for (int j = me - 1; j >= 0; j--) {
            int flag;
            while ((flag = atomicAdd(status + j, 0)) == NOTHING) {
            }
            __threadfence();
            total += flag == PREFIX ? prefixes[j] : aggregates[j];
            if (atomicAdd(status + j, 0) == PREFIX)
                break;
        }
        prefixes[me] = total + sum;
        __threadfence();
        atomicExch(status + me, PREFIX);
        before = total;
    }
    __syncthreads();
    if (i < n)
        out[i] = before + sum;
}
