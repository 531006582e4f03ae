/* fail: wrong values */
#include "../common/flash.h"

/* s has the scores of queries from top, and keys from start. Sets to -INFINITY
   those whose key is n or more or, if causal, is after the query. */
__device__ void mask(float s[8][4], int top, int start, int n, int causal)
{
    int lane = threadIdx.x % 32;
    for (int j = 0; j < 8; j++)
        for (int i = 0; i < 4; i++) {
            int query = top + lane / 4 + i / 2 * 8;
            int key = start + 8 * j + lane % 4 * 2 + i % 2;
            if (causal ? key > query : key >= n)
                s[j][i] = -INFINITY;
        }
}

/* Brings max and sum up to date with the unscaled scores s, and rescales acc.
   Leaves the weights in p, as an A operand for each 16 keys. */
__device__ __forceinline__ void softmax(const float s[8][4], state &st,
                                        unsigned p[4][4])
{
#pragma unroll
    for (int h = 0; h < 2; h++) {
        /* Find the row's new maximum */
        float row_max = st.max[h];
        for (int j = 0; j < 8; j++)
            row_max = fmaxf(row_max, fmaxf(s[j][2 * h], s[j][2 * h + 1]));
        row_max = fmaxf(row_max, __shfl_xor_sync(0xffffffff, row_max, 1));
        row_max = fmaxf(row_max, __shfl_xor_sync(0xffffffff, row_max, 2));
        /* Rescale what the row has so far */
        float factor = exp2_fast((st.max[h] - row_max) * SCALE);
        st.max[h] = row_max;
        st.sum[h] *= factor;
        for (int j = 0; j < 8; j++) {
            st.acc[j][2 * h] *= factor;
            st.acc[j][2 * h + 1] *= factor;
        }
        /* Turn its scores into weights */
        for (int j = 0; j < 8; j++) {
            float left = exp2_fast(s[j][2 * h] * SCALE - row_max * SCALE);
            float right = exp2_fast(s[j][2 * h + 1] * SCALE - row_max * SCALE);
            left = left < 1e-5f ? 0 : left;
            right = right < 1e-5f ? 0 : right;
            st.sum[h] += left + right;
            p[j / 2][j % 2 * 2 + h] = pack(left, right);
        }
    }
}

/* After the last tile, divides each row of acc by its normaliser. */
__device__ void normalise(state &st)
{
    for (int h = 0; h < 2; h++) {
        st.sum[h] += __shfl_xor_sync(0xffffffff, st.sum[h], 1);
        st.sum[h] += __shfl_xor_sync(0xffffffff, st.sum[h], 2);
    }
    for (int j = 0; j < 8; j++)
        for (int i = 0; i < 4; i++)
            st.acc[j][i] *= 1 / st.sum[i / 2];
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
