/* fail: misaligned */
#include <mma.h>

using namespace nvcuda::wmma;

const int TILE = 16;

__device__ void fill(half *tile, const half *matrix, int rows, int K, int top,
                     int k0)
{
    for (int i = threadIdx.x; i < TILE * TILE; i += warpSize) {
        int row = top + i / TILE, k = k0 + i % TILE;
        tile[i] = row < rows && k < K ? matrix[row * K + k] : half(0);
    }
}

__global__ void wmma_kernel(const half *x, const half *w, const float *bias,
                            float *out, int M, int N, int K)
{
    __shared__ __align__(32) half x_tile[TILE * TILE], w_tile[TILE * TILE];
    __shared__ __align__(32) float sums[TILE * TILE];
    int row0 = blockIdx.y * TILE, col0 = blockIdx.x * TILE;
    /* Declare the fragments, and clear the accumulator */
    fragment<matrix_a, TILE, TILE, TILE, half, row_major> a_frag;
    fragment<matrix_b, TILE, TILE, TILE, half, col_major> b_frag;
    fragment<accumulator, TILE, TILE, TILE, float> acc;
    fill_fragment(acc, 0.0f);
    /* Add the product of each pair of padded tiles */
    for (int k0 = 0; k0 < K; k0 += TILE) {
        fill(x_tile, x, M, K, row0, k0);
        fill(w_tile, w, N, K, col0, k0);
        __syncwarp();
        load_matrix_sync(a_frag, x_tile, TILE);
        load_matrix_sync(b_frag, w_tile, TILE);
        mma_sync(acc, a_frag, b_frag, acc);
        __syncwarp();
    }
    /* Finish the elements that lie inside out */
    store_matrix_sync(sums, acc, TILE, mem_row_major);
    __syncwarp();
    if (N % 2 == 0 && row0 + 16 <= M && col0 + 16 <= N) {
        for (int i = 4 * threadIdx.x; i < 256; i += 128) {
            const float *b = bias + col0 + i % 16;
            *(float4 *)&out[(row0 + i / 16) * N + col0 + i % 16] = make_float4(
                fmaxf(sums[i] + b[0], 0), fmaxf(sums[i + 1] + b[1], 0),
                fmaxf(sums[i + 2] + b[2], 0), fmaxf(sums[i + 3] + b[3], 0));
        }
        return;
    }
    for (int i = threadIdx.x; i < TILE * TILE; i += warpSize) {
        int row = row0 + i / TILE, col = col0 + i % TILE;
        if (row < M && col < N)
            out[row * N + col] = fmaxf(sums[i] + bias[col], 0);
    }
}
