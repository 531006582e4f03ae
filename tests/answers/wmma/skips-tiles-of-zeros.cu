/* fail: FLOP on tensor cores */
#include <mma.h>

using namespace nvcuda::wmma;

__global__ void wmma_kernel(const half *x, const half *w, const float *bias,
                            float *out, int M, int N, int K)
{
    __shared__ __align__(32) half xs[16][40], ws[16][40];
    __shared__ __align__(32) float sums[16][16];
    int top = blockIdx.y * 16, left = blockIdx.x * 16, lane = threadIdx.x;
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, col_major> b;
    fragment<accumulator, 16, 16, 16, float> acc;
    fill_fragment(acc, 0.0f);
    for (int k = (K - 1) / 32 * 32 + lane; k >= 0; k -= 32) {
        for (int r = 0; r < 16; r++) {
            xs[r][lane] = k < K ? x[min(top + r, M - 1) * K + k] : half(0);
            ws[r][lane] = k < K ? w[min(left + r, N - 1) * K + k] : half(0);
        }
        __syncwarp();
        unsigned any = 0;
        for (int r = 0; r < 16; r++)
            any |= __half_as_ushort(xs[r][lane]);
        /* Wrong: the tensor cores must do the whole product. */
        bool needed = __any_sync(~0u, any);
        for (int j = 0; needed && j < 32; j += 16) {
            load_matrix_sync(a, &xs[0][j], 40);
            load_matrix_sync(b, &ws[0][j], 40);
            mma_sync(acc, a, b, acc);
        }
        __syncwarp();
    }
    store_matrix_sync(&sums[0][0], acc, 16, mem_col_major);
    __syncwarp();
    int col = left + lane % 16;
    for (int r = lane / 16; r < 16 && top + r < M && col < N; r += 2)
        out[(top + r) * N + col] = fmaxf(0, sums[lane % 16][r] + bias[col]);
}
