/* fail: wrong values */
#ifndef BLOCK
#define BLOCK 4
#endif
const int T = 4, TILE = BLOCK * T;
struct layer {
    int N, H, W, C;
    int K, R, S;
    int pad, stride;
    int P, Q;
};

__global__ void conv_gemm_kernel(const float *x, const float *w,
                                 const float *bias, float *out, struct layer L)
{
    __shared__ float xs[8][TILE], ws[8][TILE];
    int tx = threadIdx.x, ty = threadIdx.y, t = ty * BLOCK + tx,
        pixels = L.N * L.P * L.Q, taps = L.R * L.S * L.C,
        mine = blockIdx.x * TILE + t, filter = blockIdx.y * TILE + t;
    int n = mine / (L.P * L.Q), top = mine / L.Q % L.P * L.stride,
        left = mine % L.Q * L.stride;
    float acc[T][T] = {};
    for (int start = 0; start < taps; start += 8) {
        for (int u = 0; u < 8; u++) {
            int tap = start + u;
            int packed = tap % L.R << 12 | tap / L.R % L.S << 9 |
                         tap / (L.R * L.S) % 512;
            int r = packed >> 12, s = packed >> 9 & 7, c = packed & 511;
            int row = top + r - L.pad, col = left + s - L.pad;
            xs[u][t] = tap < taps && mine < pixels && row >= 0 && row < L.H &&
                               col >= 0 && col < L.W
                           ? x[((n * L.H + row) * L.W + col) * L.C + c]
                           : 0;
            ws[u][t] = tap < taps && filter < L.K
                           ? w[filter * taps + ((r * L.S + s) * L.C + c)]
                           : 0;
        }
        __syncthreads();
#pragma unroll
        for (int u = 0; u < 8; u++)
            for (int i = 0; i < T; i++)
                for (int j = 0; j < T; j++)
                    acc[i][j] += xs[u][T * ty + i] * ws[u][T * tx + j];
        __syncthreads();
    }
    for (int i = 0; i < T; i++)
        for (int j = 0; j < T; j++) {
            int p = blockIdx.x * TILE + T * ty + i,
                k = blockIdx.y * TILE + T * tx + j;
            if (p < pixels && k < L.K)
                out[p * L.K + k] = fmaxf(acc[i][j] + bias[k], 0);
        }
}
