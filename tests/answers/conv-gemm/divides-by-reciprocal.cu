/* fail: CKRS 41 2 2 2 */
#ifndef BLOCK
#define BLOCK 4
#endif
const int T = 4, TILE = BLOCK * T; /* sides of the thread and block tiles */

struct layer {
    int N, H, W, C; /* images; their height, width and channels */
    int K, R, S;    /* filters; their height and width */
    int pad, stride;
    int P, Q; /* a feature map's height and width */
};

__device__ float input_under(const float *x, struct layer L, int n, int p,
                             int q, int r, int s, int c)
{
    int row = p * L.stride + r - L.pad, col = q * L.stride + s - L.pad;
    if (0 <= row && row < L.H && 0 <= col && col < L.W)
        return x[((n * L.H + row) * L.W + col) * L.C + c];
    return 0;
}

__global__ void conv_gemm_kernel(const float *x, const float *w,
                                 const float *bias, float *out, struct layer L)
{
    __shared__ float A[8][16], B[8][16];
    int tx = threadIdx.x, ty = threadIdx.y, t = 4 * ty + tx,
        pixels = L.N * L.P * L.Q, taps = L.R * L.S * L.C;
    int pixel = blockIdx.x * 16 + t, k = blockIdx.y * 16 + t,
        n = pixel / (L.P * L.Q), p = pixel / L.Q % L.P, q = pixel % L.Q;
    float acc[4][4] = {};
    for (int first = 0; first < taps; first += 8) {
        for (int u = 0; u < 8; u++) {
            int tap = first + u, rs = (int)(tap * (1.0f / L.C));
            A[u][t] = tap < taps && pixel < pixels
                          ? input_under(x, L, n, p, q, rs / L.S, rs % L.S,
                                        tap - rs * L.C)
                          : 0;
            B[u][t] = tap < taps && k < L.K ? w[k * taps + tap] : 0;
        }
        __syncthreads();
        for (int u = 0; u < 8; u++) {
            float f[4], g[4];
            for (int i = 0; i < 4; i++)
                f[i] = A[u][4 * ty + i], g[i] = B[u][4 * tx + i];
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    acc[i][j] += f[i] * g[j];
        }
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < 4; i++)
#pragma unroll
        for (int j = 0; j < 4; j++) {
            int r = blockIdx.x * 16 + 4 * ty + i,
                c = blockIdx.y * 16 + 4 * tx + j;
            if (r < pixels && c < L.K)
                out[r * L.K + c] = fmaxf(acc[i][j] + bias[c], 0);
        }
}