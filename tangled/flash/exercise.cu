/* Warp and Weave: tangled from book/31-inference.nw. */
#include <cuda_fp16.h>

#define DIM 64
#define TILE 64           /* keys */
#define QUERIES 128       /* for a block, and so one for each thread */
#define SCALE 0.18033688f /* log2(e) / sqrt(DIM) */

/* A lane's share of 16 rows by 64 columns, as mma gives and takes them. */
typedef float accumulators[8][4];
typedef unsigned operands[4][4];

/* A lane's share of 16 queries. Index 0 of max and sum is for row lane / 4,
   and 1 for the row eight below. */
struct state {
    float max[2] = {-INFINITY, -INFINITY}, sum[2] = {}, acc[8][4] = {};
};

__device__ inline float exp2_fast(float x)
{
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

__device__ inline unsigned pack(float low, float high)
{
    half2 pair = __floats2half2_rn(low, high);
    return *(unsigned *)&pair;
}

/* c += a b, where a is 16 by 16 and b is 16 by 8. */
__device__ inline void mma(float c[4], const unsigned a[4], const unsigned b[2])
{
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

__device__ inline void ldmatrix(unsigned r[4], unsigned address)
{
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 "
                 "{%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                 : "r"(address) : "memory");
}

__device__ inline void ldmatrix_trans(unsigned r[4], unsigned address)
{
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 "
                 "{%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                 : "r"(address) : "memory");
}

/* Copies that many bytes, and makes them up to 16 with zeros. */
__device__ inline void cp_async(unsigned to, const half *from, int bytes)
{
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
                 :: "r"(to), "l"(from), "r"(bytes) : "memory");
}

__device__ inline void wait_for_tiles(void)
{
    asm volatile("cp.async.wait_all;" ::: "memory");
}

typedef half tile[TILE][DIM];

/* Where a row's chunk of eight elements is, in shared memory. */
__device__ inline unsigned swizzled(const tile &t, unsigned row, unsigned chunk)
{
    unsigned base = __cvta_generic_to_shared(&t);
    return base + (row * 8 + (chunk ^ row % 8)) * 16;
}

/* The block starts to copy TILE rows of a. Those past the end are zeros. */
__device__ inline void load_tile(tile &t, const half *a, int start, int n)
{
    unsigned first = threadIdx.x / 8, chunk = threadIdx.x % 8;
    for (int i = 0; i < TILE; i += 16) {
        int row = start + first + i;
        cp_async(swizzled(t, first, chunk) + i * sizeof t[0],
                 a + min(row, n - 1) * DIM + chunk * 8, row < n ? 16 : 0);
    }
}

/* 32 rows from top, as A operands. Each is read once, so needs no tile. */
__device__ inline void load_queries(unsigned a[2][4][4], const half *q, int top,
                                    int n)
{
    int lane = threadIdx.x % 32;
    for (int m = 0; m < 2; m++)
        for (int i = 0; i < 16; i++) {
            int row = min(top + 16 * m + i % 2 * 8 + lane / 4, n - 1);
            int col = i / 2 * 8 + lane % 4 * 2;
            a[m][i / 4][i % 4] = *(const unsigned *)&q[row * DIM + col];
        }
}

__device__ inline void store_rows(half *out, const float acc[8][4], int top,
                                  int n)
{
    int lane = threadIdx.x % 32;
    for (int h = 0; h < 2; h++) {
        int row = top + 8 * h + lane / 4;
        if (row < n)
            for (int j = 0; j < 8; j++)
                *(unsigned *)&out[row * DIM + 8 * j + lane % 4 * 2] =
                    pack(acc[j][2 * h], acc[j][2 * h + 1]);
    }
}

/* s += q k^T. The rows of k are already the columns that mma wants. */
__device__ inline void multiply_keys(float s[2][8][4],
                                     const unsigned q[2][4][4], const tile &k)
{
    unsigned lane = threadIdx.x % 32, row = lane / 16 * 8 + lane % 8, b[4];
#pragma unroll
    for (int d = 0; d < 4; d++) {
        unsigned first = swizzled(k, row, 2 * d + lane / 8 % 2);
#pragma unroll
        for (int j = 0; j < 4; j++) {
            ldmatrix(b, first + 16 * j * sizeof k[0]);
            for (int m = 0; m < 2; m++) {
                mma(s[m][2 * j], q[m][d], b);
                mma(s[m][2 * j + 1], q[m][d], b + 2);
            }
        }
    }
}

/* acc += p v. The values are transposed as they are loaded. */
__device__ inline void multiply_values(state st[2], const unsigned p[2][4][4],
                                       const tile &v)
{
    unsigned lane = threadIdx.x % 32, b[4];
#pragma unroll
    for (int j = 0; j < 4; j++)
#pragma unroll
        for (int d = 0; d < 4; d++) {
            unsigned first = swizzled(v, lane % 16, 2 * d + lane / 16);
            ldmatrix_trans(b, first + 16 * j * sizeof v[0]);
            for (int m = 0; m < 2; m++) {
                mma(st[m].acc[2 * d], p[m][j], b);
                mma(st[m].acc[2 * d + 1], p[m][j], b + 2);
            }
        }
}

/* s has the scores of queries from top, and keys from start. Sets to -INFINITY
   those whose key is n or more or, if causal, is after the query. */
__device__ void mask(float s[8][4], int top, int start, int n, int causal)
{
    /* Your code. */
}

/* Brings max and sum up to date with the unscaled scores s, and rescales acc.
   Leaves the weights in p, as an A operand for each 16 keys. */
__device__ __forceinline__ void softmax(const float s[8][4], state &st,
                                        unsigned p[4][4])
{
    /* Your code. */
}

/* After the last tile, divides each row of acc by its normaliser. */
__device__ void normalise(state &st)
{
    /* Your code. */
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
