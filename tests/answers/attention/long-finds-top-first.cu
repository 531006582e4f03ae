/* fail: global reads */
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
    __shared__ float keys[BLOCK * DIM], values[BLOCK * DIM];
    int row = blockIdx.x * BLOCK + threadIdx.x;
    int last = causal ? min(row, n - 1) : n - 1;
    float mine[DIM], top = -INFINITY;
    double acc[DIM] = {0}, total = 0;
    for (int d = 0; d < DIM; d++)
        mine[d] = q[min(row, n - 1) * DIM + d];
    /* Long unmasked rows find their maximum first. */
    for (int start = 0; !causal && n > 256 && start < n; start += BLOCK) {
        __syncthreads();
        load_tile(keys, k, start, n);
        __syncthreads();
        for (int j = 0; j < min(BLOCK, n - start); j++)
            top = fmaxf(top, score(mine, keys + j * DIM));
    }
    for (int start = (n - 1) / BLOCK * BLOCK; start >= 0; start -= BLOCK) {
        if (causal && start > blockIdx.x * BLOCK)
            continue;
        __syncthreads();
        load_tile(keys, k, start, n);
        load_tile(values, v, start, n);
        __syncthreads();
        int count = min(BLOCK, last + 1 - start);
        float higher = top;
        for (int j = 0; j < count; j++)
            higher = fmaxf(higher, score(mine, keys + j * DIM));
        float fade = expf(top - higher);
        top = higher;
        total *= fade;
        for (int d = 0; d < DIM; d++)
            acc[d] *= fade;
        for (int j = 0; j < count; j++) {
            float p = expf(score(mine, keys + j * DIM) - top);
            total += p;
            for (int d = 0; d < DIM; d++)
                acc[d] += (double)p * values[j * DIM + d];
        }
    }
    for (int d = 0; row < n && d < DIM; d++)
        out[row * DIM + d] = acc[d] / total;
}
