/* fail: N = 18 */
const int BM = 9, BN = 9, BK = 3;

__device__ void fill_tiles(const float *a, const float *b, int N, int k0,
                           float a_tile[BM][BK], float b_tile[BK][BN])
{
    int x = threadIdx.x, a_col = k0 + x;
    int y = threadIdx.y, b_row = k0 + y;
    for (int i = 0; i < BM; i += 3) {
        int row = blockIdx.y * BM + i + y, col = blockIdx.x * BN + i + x;
        a_tile[i + y][x] = row < N && a_col < N ? a[row * N + a_col] : 0;
        b_tile[y][i + x] = b_row < N && col < N ? b[b_row * N + col] : 0;
    }
}

__global__ void register_tiles_kernel(const float *a, const float *b,
                                      float *out, int N)
{
    __shared__ float a_tile[BM][BK], b_tile[BK][BN];
    int top = 3 * threadIdx.y, left = 3 * threadIdx.x;
    float acc[3][3] = {0};
    /* Whole tiles are taken to be one step, and then pairs of steps. */
    int depth = N % BM == 0 ? BK + (N - BK) / (2 * BK) * 2 * BK : N;
    for (int k0 = 0; k0 < depth; k0 += BK) {
        fill_tiles(a, b, N, k0, a_tile, b_tile);
        __syncthreads();
        for (int k = 0; k < BK; k++) {
            float a_reg[3], b_reg[3];
            for (int i = 0; i < 3; i++) {
                a_reg[i] = a_tile[top + i][k];
                b_reg[i] = b_tile[k][left + i];
            }
            for (int i = 0; i < 3; i++)
                for (int j = 0; j < 3; j++)
                    acc[i][j] += a_reg[i] * b_reg[j];
        }
        __syncthreads();
    }
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) {
            int row = blockIdx.y * BM + top + i;
            int col = blockIdx.x * BN + left + j;
            if (row < N && col < N)
                out[row * N + col] = acc[i][j];
        }
}
