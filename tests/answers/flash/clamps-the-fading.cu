/* fail: wrong values */
#include "../common/flash.h"

__device__ void mask(float s[8][4], int top, int start, int n, int causal)
{
#pragma unroll
    for (int i = 0; i < 32; i++) {
        int row = top + threadIdx.x % 32 / 4 + (i & 2) * 4;
        int last = causal ? min(row, n - 1) : n - 1;
        if (start + i / 4 * 8 + threadIdx.x % 4 * 2 + i % 2 > last)
            s[i / 4][i % 4] = -INFINITY;
    }
}

__device__ __forceinline__ void softmax(const float s[8][4], state &st,
                                        unsigned p[4][4])
{
#pragma unroll
    for (int h = 0; h < 2; h++) {
        float top = st.max[h];
#pragma unroll
        for (int i = 0; i < 16; i++)
            top = fmaxf(top, floorf(s[i / 2][2 * h + i % 2] * SCALE));
        for (int d = 1; d < 4; d *= 2)
            top = fmaxf(top, __shfl_xor_sync(~0u, top, d));
        float fade = exp2_fast(fmaxf(st.max[h] - top, -24));
        st.max[h] = top;
        float added = 0;
#pragma unroll
        for (int j = 0; j < 8; j++) {
            float a = exp2_fast(fmaf(s[j][2 * h], SCALE, -top));
            float b = exp2_fast(fmaf(s[j][2 * h + 1], SCALE, -top));
            added += a + b;
            p[j / 2][j % 2 * 2 + h] = pack(a, b);
            st.acc[j][2 * h] *= fade;
            st.acc[j][2 * h + 1] *= fade;
        }
        st.sum[h] = st.sum[h] * fade + added;
    }
}

__device__ void normalise(state &st)
{
#pragma unroll
    for (int h = 0; h < 2; h++) {
        float total = st.sum[h];
        for (int d = 1; d < 4; d *= 2)
            total += __shfl_xor_sync(~0u, total, d);
#pragma unroll
        for (int i = 0; i < 16; i++)
            st.acc[i / 2][2 * h + i % 2] /= total;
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
