/* fail: out-of-bounds */

__global__ void register_tiles_kernel(const float *a, const float *b,
                                      float *out, int N)
{
    __shared__ float A[9][64], B[64][9];
    int x = threadIdx.x, y = threadIdx.y, t = 3 * y + x, R = blockIdx.y * 9,
        C = blockIdx.x * 9;
    float c[3][3] = {};
    /* A short strip goes in one phase, padded to a multiple of three. */
    int len = N <= 64 ? (N + 2) / 3 * 3 : 63;
    for (int k0 = 0; k0 < N; k0 += len) {
        for (int k = 0; k < len; k++) {
            A[t][k] = R + t < N && k0 + k < N ? a[(R + t) * N + k0 + k] : 0;
            B[k][t] = C + t < N && k0 + k < N ? b[(k0 + k) * N + C + t] : 0;
        }
        __syncthreads();
        for (int k = len - 1; k >= 0; k--) {
            float u[3], v[3];
            for (int i = 0; i < 3; i++)
                u[i] = A[3 * y + i][k], v[i] = B[k][3 * x + i];
            for (int i = 0; i < 3; i++)
                for (int j = 0; j < 3; j++)
                    c[i][j] += u[i] * v[j];
        }
        __syncthreads();
    }
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            if (R + 3 * y + i < N && C + 3 * x + j < N)
                out[(R + 3 * y + i) * N + C + 3 * x + j] = c[i][j];
}
