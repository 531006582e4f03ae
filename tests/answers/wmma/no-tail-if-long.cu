/* fail: wrong values */
#include <mma.h>

using namespace nvcuda::wmma;

const int TILE = 16;

/* out = relu(x w' + bias). x is M by K, w is N by K, and out is M by N.
   Blocks of one warp, one for each TILE by TILE tile of out. */
__global__ void wmma_kernel(const half *x, const half *w, const float *bias,
                            float *out, int M, int N, int K)
{
    __shared__ __align__(32) half xs[32 * 16], ws[16 * 16];
    __shared__ __align__(32) float o[2][32 * 8];
    int r0 = blockIdx.y * 16, c0 = blockIdx.x * 16, l = threadIdx.x;
    if (K >= 128 && K % 8 == 0 && r0 + 16 <= M && c0 + 16 <= N) {
        fragment<matrix_a, 16, 16, 16, half, row_major> A;
        fragment<matrix_b, 16, 16, 16, half, col_major> B;
        fragment<accumulator, 16, 16, 16, float> C;
        fill_fragment(C, 0.f);
        for (int k = 0; k + 16 <= K; k += 16) {
            load_matrix_sync(A, x + r0 * K + k, K);
            load_matrix_sync(B, w + c0 * K + k, K);
            mma_sync(C, A, B, C);
        }
        store_matrix_sync(o[0], C, 16, mem_row_major);
        __syncwarp();
        for (int i = l; i < 256; i += 32)
            out[(r0 + i / 16) * N + c0 + i % 16] =
                fmaxf(0, o[0][i] + bias[c0 + i % 16]);
        return;
    }
    fragment<matrix_a, 32, 8, 16, half, row_major> A;
    fragment<matrix_b, 32, 8, 16, half, col_major> B;
    fragment<accumulator, 32, 8, 16, float> C[2];
    fill_fragment(C[0], 0.f);
    fill_fragment(C[1], 0.f);
    for (int i = l; i < 256; i += 32)
        xs[256 + i] = 0;
    for (int k = (K - 1) / 16 * 16; k >= 0; k -= 16) {
        for (int i = l; i < 256; i += 32) {
            int r = i / 16, c = k + i % 16;
            xs[i] = r0 + r < M && c < K ? x[(r0 + r) * K + c] : half(0);
            ws[i] = c0 + r < N && c < K ? w[(c0 + r) * K + c] : half(0);
        }
        __syncthreads();
        load_matrix_sync(A, xs, 16);
        for (int h = 0; h < 2; h++) {
            load_matrix_sync(B, ws + 128 * h, 16);
            mma_sync(C[h], A, B, C[h]);
        }
        __syncthreads();
    }
    for (int h = 0; h < 2; h++)
        store_matrix_sync(o[h], C[h], 8, mem_row_major);
    __syncthreads();
    for (int i = l; i < 256; i += 32) {
        int r = i / 16, c = i % 16;
        if (r0 + r < M && c0 + c < N)
            out[(r0 + r) * N + c0 + c] =
                fmaxf(0, o[c / 8][r * 8 + c % 8] + bias[c0 + c]);
    }
}
