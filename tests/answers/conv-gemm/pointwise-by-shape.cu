/* fail: should be */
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

__device__ float under(const float *x, layer L, int m, int t)
{
    if (L.R == 1 && L.S == 1 && L.P == L.H && L.Q == L.W)
        return x[m * L.C + t];
    int q = m % L.Q, p = m / L.Q % L.P, n = m / L.Q / L.P, c = t % L.C,
        s = t / L.C % L.S, r = t / L.C / L.S;
    int y = p * L.stride + r - L.pad, z = q * L.stride + s - L.pad;
    return y >= 0 && y < L.H && z >= 0 && z < L.W
               ? x[((n * L.H + y) * L.W + z) * L.C + c]
               : 0;
}
__global__ void conv_gemm_kernel(const float *x, const float *w,
                                 const float *bias, float *out, struct layer L)
{
    __shared__ float A[8][16], B[8][16];
    int tx = threadIdx.x * 4, ty = threadIdx.y * 4, l = ty + threadIdx.x,
        M = L.N * L.P * L.Q, taps = L.R * L.S * L.C, m = blockIdx.x * 16,
        k = blockIdx.y * 16;
    float c[4][4] = {};
    for (int b = 0; b < taps; b += 8) {
        int e = min(8, taps - b);
        for (int t = 0; t < e; t++) {
            A[t][l] = m + l < M ? under(x, L, m + l, b + t) : 0;
            B[t][l] = k + l < L.K ? w[(k + l) * taps + b + t] : 0;
        }
        __syncthreads();
        for (int t = 0; t < e; t++)
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    c[i][j] += A[t][ty + i] * B[t][tx + j];
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            if (m + ty + i < M && k + tx + j < L.K)
                out[(m + ty + i) * L.K + k + tx + j] =
                    fmaxf(c[i][j] + bias[k + tx + j], 0);
}
