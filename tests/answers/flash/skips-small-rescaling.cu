/* fail: barely rise */
#include "../common/flash.h"
__device__ void mask(float s[8][4], int top, int start, int n, int causal)
{
    int l = threadIdx.x % 32;
#pragma unroll
    for (int e = 0; e < 32; e++) {
        int last = causal ? min(n - 1, top + l / 4 + (e & 2) * 4) : n - 1;
        if (start + e / 4 * 8 + l % 4 * 2 + (e & 1) > last)
            s[e / 4][e % 4] = -INFINITY;
    }
}
__device__ __forceinline__ void softmax(const float s[8][4], state &st,
                                        unsigned p[4][4])
{
#pragma unroll
    for (int h = 0; h < 2; h++) {
        float m = -INFINITY;
#pragma unroll
        for (int e = 0; e < 16; e++)
            m = fmaxf(m, s[e / 2][2 * h + e % 2]);
        for (int d = 1; d < 4; d *= 2)
            m = fmaxf(m, __shfl_xor_sync(~0u, m, d));
        if ((m - st.max[h]) * SCALE > 0.01f) {
            float f = exp2f((st.max[h] - m) * SCALE);
            st.sum[h] *= f;
#pragma unroll
            for (int e = 0; e < 16; e++)
                st.acc[e / 2][2 * h + e % 2] *= f;
        }
        st.max[h] = fmaxf(m, st.max[h]);
#pragma unroll
        for (int j = 0; j < 8; j++) {
            half2 w = __floats2half2_rn(
                1024 * exp2f((s[j][2 * h] - st.max[h]) * SCALE),
                1024 * exp2f((s[j][2 * h + 1] - st.max[h]) * SCALE));
            st.sum[h] += __low2float(w) + __high2float(w);
            p[j / 2][j % 2 * 2 + h] = *(unsigned *)&w;
        }
    }
}
__device__ void normalise(state &st)
{
#pragma unroll
    for (int h = 0; h < 2; h++) {
        float t = 0;
        for (int l = 0; l < 4; l++)
            t += __shfl_sync(~0u, st.sum[h], l, 4);
#pragma unroll
        for (int e = 0; e < 16; e++)
            st.acc[e / 2][2 * h + e % 2] /= t;
    }
}
__global__ void flash_kernel(const half *q, const half *k, const half *v,
                             half *out, int n, int causal)
{
    __shared__ __align__(128) tile k_tiles[2], v_tiles[2];
    /* Find this warp's queries, and ask for the first tiles */
    size_t head = (size_t)blockIdx.y * n * DIM;
    int top = blockIdx.x * QUERIES + threadIdx.x / 32 * 32;
    int end = causal ? min(n, (blockIdx.x + 1) * QUERIES) : n;
    load_tile(k_tiles[0], k + head, 0, n);
    load_tile(v_tiles[0], v + head, 0, n);
    operands queries[2];
    load_queries(queries, q + head, top, n);
    state st[2];
    for (int start = 0, now = 0; start < end; start += TILE, now = !now) {
        /* Wait for these tiles, and ask for the next */
        wait_for_tiles();
        __syncthreads();
        if (start + TILE < end) {
            load_tile(k_tiles[!now], k + head, start + TILE, n);
            load_tile(v_tiles[!now], v + head, start + TILE, n);
        }
        /* Attend to one tile of keys */
        accumulators s[2] = {};
        operands p[2] = {};
        multiply_keys(s, queries, k_tiles[now]);
        if (start + TILE > (causal ? top : n))
#pragma unroll
            for (int m = 0; m < 2; m++)
                mask(s[m], top + 16 * m, start, n, causal);
#pragma unroll
        for (int m = 0; m < 2; m++)
            softmax(s[m], st[m], p[m]);
        multiply_values(st, p, v_tiles[now]);
    }
/* Normalise and store the output */
#pragma unroll
    for (int m = 0; m < 2; m++) {
        normalise(st[m]);
        store_rows(out + head, st[m].acc, top + 16 * m, n);
    }
}
