/* fail: race */
#include <mma.h>

using namespace nvcuda::wmma;

const int TILE = 16;

__global__ void wmma_kernel(const half *x, const half *w, const float *bias,
                            float *out, int M, int N, int K)
{
    __shared__ __align__(32) half xs[16][304], ws[16][304];
    __shared__ __align__(32) float sums[16][16];
    int padded = (K + 15) / 16 * 16;
    int top = blockIdx.y * 16;
    int left = blockIdx.x * 16;
    for (int r = 0; r < 16; r++)
        for (int k = threadIdx.x; k < padded; k += 32) {
            xs[r][k] = top + r < M && k < K ? x[(top + r) * K + k] : half(0);
            ws[r][k] = left + r < N && k < K ? w[(left + r) * K + k] : half(0);
        }
    __syncwarp();
    fragment<matrix_a, 16, 16, 16, half, row_major> fa;
    fragment<matrix_b, 16, 16, 16, half, col_major> fb;
    fragment<accumulator, 16, 16, 16, float> acc[2];
    fill_fragment(acc[0], 0);
    fill_fragment(acc[1], 0);
    for (int k = 0; k < padded; k += 16) {
        load_matrix_sync(fa, &xs[0][k], 304);
        load_matrix_sync(fb, &ws[0][k], 304);
        mma_sync(acc[k / 16 % 2], fa, fb, acc[k / 16 % 2]);
    }
    for (int i = 0; i < acc[0].num_elements; i++)
        acc[0].x[i] += acc[1].x[i];
    store_matrix_sync(sums[0], acc[0], 16, mem_col_major);
    __syncwarp();
    int c = threadIdx.x % 16;
    for (int r = threadIdx.x / 16; r < 16; r += 2)
        if (top + r < M && left + c < N)
            out[(unsigned short)((top + r) * N) + left + c] =
                fmaxf(0, sums[c][r] + bias[left + c]);
}
