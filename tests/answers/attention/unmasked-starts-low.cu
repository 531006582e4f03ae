/* fail: extreme scores */
#define BLOCK 64
#ifndef DIM
#define DIM 4
#endif

__device__ float score(const float *query, const float *key)
{
    float dot = 0;
    for (int d = 0; d < DIM; d++)
        dot += query[d] * key[d];
    return dot * (1 / sqrtf(DIM));
}

/* The whole block copies BLOCK rows of a, from row start, into a tile of
   BLOCK * DIM floats. Rows past the end are zeros. It has no barrier. */
__device__ void load_tile(float *tile, const float *a, int start, int n)
{
    for (int i = threadIdx.x; i < BLOCK * DIM; i += BLOCK)
        tile[i] = start + i / DIM < n ? a[start * DIM + i] : 0;
}

__global__ void attention_kernel(const float *q, const float *k, const float *v,
                                 float *out, int n, int causal)
{
    __shared__ float ks[BLOCK * DIM], vs[BLOCK * DIM];
    int row = blockIdx.x * BLOCK + threadIdx.x;
    float me[DIM], acc[DIM] = {0}, top = -INFINITY, sum = 0;
    if (!causal && n % BLOCK == 0)
        top = -5e4f;
    for (int d = 0; d < DIM; d++)
        me[d] = q[min(row, n - 1) * DIM + d];
    for (int t = causal ? blockIdx.x : gridDim.x - 1; t >= 0; t--) {
        __syncthreads();
        load_tile(ks, k, t * BLOCK, n);
        load_tile(vs, v, t * BLOCK, n);
        __syncthreads();
        int m = min(BLOCK, (causal ? min(row + 1, n) : n) - t * BLOCK);
        float nt = top;
        for (int j = 0; j < m; j++)
            nt = fmaxf(nt, score(me, ks + j * DIM));
        float f = expf(top - nt);
        top = nt;
        sum *= f;
        for (int d = 0; d < DIM; d++)
            acc[d] *= f;
        for (int j = 0; j < m; j++) {
            float p = expf(score(me, ks + j * DIM) - top);
            sum += p;
            for (int d = 0; d < DIM; d++)
                acc[d] += p * vs[j * DIM + d];
        }
    }
    if (row < n)
        for (int d = 0; d < DIM; d++)
            out[row * DIM + d] = acc[d] / sum;
}
