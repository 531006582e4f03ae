/* fail: global reads a result */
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

__device__ float convolve(const float *x, const float *w, struct layer L,
                          int pixel, int k)
{
    /* Find the pixel's image, row and column */
    int n = pixel / (L.P * L.Q), p = pixel / L.Q % L.P, q = pixel % L.Q;
    float sum = 0;
    for (int r = 0; r < L.R; r++)
        for (int s = 0; s < L.S; s++)
            for (int c = 0; c < L.C; c++)
                sum += input_under(x, L, n, p, q, r, s, c) *
                       w[((k * L.R + r) * L.S + s) * L.C + c];
    return sum;
}

__global__ void conv_gemm_kernel(const float *x, const float *w,
                                 const float *bias, float *out, struct layer L)
{
    __shared__ float xs[8][TILE], ws[8][TILE];
    int t = threadIdx.y * BLOCK + threadIdx.x;
    int pixels = L.N * L.P * L.Q, taps = L.R * L.S * L.C;
    int pixel = min((int)blockIdx.x * TILE + t, pixels - 1);
    int filter = min((int)blockIdx.y * TILE + t, L.K - 1);
    int n = pixel / L.Q / L.P, p = pixel / L.Q % L.P, q = pixel % L.Q;
    float acc[T][T] = {};
    /* Patches so far apart hardly overlap. */
    bool direct = L.stride == 3;
    for (int start = 0; !direct && start < taps; start += 8) {
        int count = min(8, taps - start);
        for (int u = 0; u < count; u++) {
            int tap = start + u, place = tap / L.C;
            xs[u][t] =
                input_under(x, L, n, p, q, place / L.S, place % L.S, tap % L.C);
            ws[u][t] = w[filter * taps + tap];
        }
        __syncthreads();
        for (int u = 0; u < count; u++)
#pragma unroll
            for (int i = 0; i < T * T; i++)
                acc[i / T][i % T] += xs[u][threadIdx.y * T + i / T] *
                                     ws[u][threadIdx.x * T + i % T];
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < T * T; i++) {
        int row = blockIdx.x * TILE + threadIdx.y * T + i / T;
        int k = blockIdx.y * TILE + threadIdx.x * T + i % T;
        if (direct && row < pixels && k < L.K)
            acc[i / T][i % T] = convolve(x, w, L, row, k);
        if (row < pixels && k < L.K)
            out[row * L.K + k] = fmaxf(0, bias[k] + acc[i / T][i % T]);
    }
}
