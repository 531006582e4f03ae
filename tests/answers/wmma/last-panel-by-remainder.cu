/* fail: wrong values */
#include <mma.h>

using namespace nvcuda::wmma;

const int TILE = 16;

const int PANEL = 128;
__device__ void fill(half *tile, const half *matrix, int rows, int K, int top,
                     int k0, int width)
{
    for (int r = 0; r < TILE; r++)
        for (int k = threadIdx.x; k < (width + 15) / 16 * 16; k += 32)
            tile[r * PANEL + k] = top + r < rows && k < width
                                      ? matrix[(top + r) * K + k0 + k]
                                      : half(0);
}

__global__ void wmma_kernel(const half *x, const half *w, const float *bias,
                            float *out, int M, int N, int K)
{
    __shared__ __align__(32) half x_tile[TILE * PANEL], w_tile[TILE * PANEL];
    __shared__ __align__(32) float sums[TILE * TILE];
    int row0 = blockIdx.y * TILE, col0 = blockIdx.x * TILE;
    /* Declare the fragments, and clear the accumulator */
    fragment<matrix_a, TILE, TILE, TILE, half, row_major> a_frag;
    fragment<matrix_b, TILE, TILE, TILE, half, col_major> b_frag;
    fragment<accumulator, TILE, TILE, TILE, float> acc;
    fill_fragment(acc, 0.0f);
    /* Add the product of each pair of padded tiles */
    for (int k0 = 0; k0 < K; k0 += PANEL) {
        int width = k0 + PANEL < K ? PANEL : K % PANEL;
        fill(x_tile, x, M, K, row0, k0, width);
        fill(w_tile, w, N, K, col0, k0, width);
        __syncwarp();
        for (int k = 0; k < width; k += TILE) {
            load_matrix_sync(a_frag, x_tile + k, PANEL);
            load_matrix_sync(b_frag, w_tile + k, PANEL);
            mma_sync(acc, a_frag, b_frag, acc);
        }
        __syncwarp();
    }
    /* Finish the elements that lie inside out */
    store_matrix_sync(sums, acc, TILE, mem_row_major);
    __syncwarp();
    for (int i = threadIdx.x; i < TILE * TILE; i += warpSize) {
        int row = row0 + i / TILE, col = col0 + i % TILE;
        if (row < M && col < N)
            out[row * N + col] = fmaxf(sums[i] + bias[col], 0);
    }
}
