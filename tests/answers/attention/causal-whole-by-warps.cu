/* fail: n = 96, extreme scores */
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
    __shared__ float k_tile[BLOCK * DIM], v_tile[BLOCK * DIM];
    int row = blockIdx.x * BLOCK + threadIdx.x;
    int seen = causal ? min(row + 1, n) : n;
    float query[DIM], acc[DIM] = {0}, row_max = -INFINITY, sum = 0;
    for (int d = 0; d < DIM; d++)
        query[d] = row < n ? q[row * DIM + d] : 0;
    int end = causal ? (blockIdx.x + 1) * BLOCK : n;
    for (int start = 0; start < end; start += BLOCK) {
        load_tile(k_tile, k, start, n);
        load_tile(v_tile, v, start, n);
        __syncthreads();
        for (int j = 0; j < min(BLOCK, seen - start); j++) {
            float x = score(query, k_tile + j * DIM);
            float new_max = fmaxf(row_max, x);
            float factor = expf(row_max - new_max), p = expf(x - new_max);
            sum = sum * factor + p;
            for (int d = 0; d < DIM; d++)
                acc[d] = acc[d] * factor + p * v_tile[j * DIM + d];
            row_max = new_max;
        }
        __syncthreads();
    }
    if ((causal && n % 32 == 0) || row < n)
        for (int d = 0; d < DIM; d++)
            out[row * DIM + d] = acc[d] / sum;
}
