/* fail: pad 0, stride 2 */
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

__device__ float im2col_element(const float *x, struct layer L, int pixel,
                                int tap)
{
    /* Find the pixel's image, row and column */
    int n = pixel / (L.P * L.Q), p = pixel / L.Q % L.P, q = pixel % L.Q;
    /* Find the tap's row, column and channel */
    int r = tap / (L.S * L.C), s = tap / L.C % L.S, c = tap % L.C;
    return n < L.N && r < L.R ? input_under(x, L, n, p, q, r, s, c) : 0;
}

__global__ void conv_gemm_kernel(const float *x, const float *w,
                                 const float *bias, float *out, struct layer L)
{
    __shared__ float xs[8][16], ws[8][16];
    int tx = threadIdx.x, ty = threadIdx.y, t = ty * 4 + tx,
        taps = L.R * L.S * L.C, p0 = blockIdx.x * 16, k0 = blockIdx.y * 16,
        pixels = L.N * L.P * L.Q;
    float acc[4][4] = {};
    for (int s = 0; s < taps; s += 8) {
        int m = min(8, taps - s);
        for (int u = 0; u < m; u++) {
            /* Patches that do not overlap need no test of bounds. */
            if (L.pad == 0 && L.R > 1 && L.R == L.stride && L.S == L.stride) {
                int p = p0 + t, run = L.S * L.C;
                xs[u][t] = p < pixels
                               ? x[(p / L.Q * L.R + (s + u) / run) * L.W * L.C +
                                   p % L.Q * run + (s + u) % run]
                               : 0;
            } else
                xs[u][t] = im2col_element(x, L, p0 + t, s + u);
            ws[u][t] = k0 + t < L.K ? w[(k0 + t) * taps + s + u] : 0;
        }
        __syncthreads();
        for (int u = 0; u < m; u++) {
            float a[4], b[4];
            for (int i = 0; i < 4; i++)
                a[i] = xs[u][4 * ty + i], b[i] = ws[u][4 * tx + i];
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    acc[i][j] += a[i] * b[j];
        }
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) {
            int p = p0 + 4 * ty + i, k = k0 + 4 * tx + j;
            if (p < pixels && k < L.K)
                out[p * L.K + k] = fmaxf(0, acc[i][j] + bias[k]);
        }
}
