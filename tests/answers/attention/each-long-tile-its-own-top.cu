/* fail: wrong values */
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

__global__ void attention_kernel(const float *q, const float *k, const float *v,
                                 float *out, int n, int causal)
{
    const int ROOM = 256;
    __shared__ float keys[ROOM * DIM], values[ROOM * DIM];
    int row = blockIdx.x * BLOCK + threadIdx.x,
        seen = causal ? min(row + 1, n) : n;
    float query[DIM], acc[DIM] = {0}, top = -INFINITY, sum = 0;
    for (int d = 0; d < DIM; d++)
        query[d] = row < n ? q[row * DIM + d] : 0;
    for (int start = 0; start < n; start += ROOM) {
        for (int i = threadIdx.x; i < min(ROOM, n - start) * DIM; i += BLOCK)
            keys[i] = k[start * DIM + i], values[i] = v[start * DIM + i];
        __syncthreads();
        int count = min(ROOM, seen - start);
        float m = -INFINITY;
        for (int j = 0; j < count; j++)
            m = fmaxf(m, score(query, keys + j * DIM));
        if (count > 0) {
            float factor = expf(top - m);
            top = m;
            sum *= factor;
            for (int d = 0; d < DIM; d++)
                acc[d] *= factor;
            for (int j = count - 1; j >= 0; j--) {
                float p = expf(score(query, keys + j * DIM) - m);
                sum += p;
                for (int d = 0; d < DIM; d++)
                    acc[d] += p * values[j * DIM + d];
            }
        }
        __syncthreads();
    }
    if (row < n)
        for (int d = 0; d < DIM; d++)
            out[row * DIM + d] = acc[d] / sum;
}
