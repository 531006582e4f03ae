/* fail: too large for a half */
#include <mma.h>
using namespace nvcuda::wmma;
__global__ void wmma_kernel(const half *x, const half *w, const float *bias,
                            float *out, int M, int N, int K)
{
    __shared__ __align__(32) half xs[16][312], ws[16][312];
    __shared__ __align__(32) float c[16][16];
    int r0 = blockIdx.y * 16, c0 = blockIdx.x * 16,
        padded = (K + 2 + 15) / 16 * 16;
    for (int r = 0; r < 16; r++)
        for (int k = threadIdx.x; k < padded; k += 32) {
            xs[r][k] =
                k < K ? x[min(r0 + r, M - 1) * K + k] : half(k < K + 2 ? 1 : 0);
            float whole = bias[min(c0 + r, N - 1)];
            half part = k == K       ? half(whole)
                        : k == K + 1 ? half(whole - float(half(whole)))
                                     : half(0);
            ws[r][k] = k < K ? w[min(c0 + r, N - 1) * K + k] : part;
        }
    __syncwarp();
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, col_major> b;
    fragment<accumulator, 16, 16, 16, float> acc;
    fill_fragment(acc, 0.0f);
    for (int k = 0; k < padded; k += 16) {
        load_matrix_sync(a, &ws[0][k], 312);
        load_matrix_sync(b, &xs[0][k], 312);
        mma_sync(acc, a, b, acc);
    }
    store_matrix_sync(&c[0][0], acc, 16, mem_col_major);
    __syncwarp();
    int col = threadIdx.x % 16;
    for (int r = threadIdx.x / 16; r < 16 && r0 + r < M && c0 + col < N; r += 2)
        out[(r0 + r) * N + c0 + col] = fmaxf(c[r][col], 0);
}
