/* fail: CKRS 1 2 7 7 */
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

__global__ void conv_gemm_kernel(const float *x, const float *w,
                                 const float *bias, float *out, struct layer L)
{
    __shared__ float xs[BLOCK][TILE], ws[BLOCK][TILE];
    int tx = threadIdx.x, ty = threadIdx.y, t = ty * BLOCK + tx,
        pixels = L.N * L.P * L.Q, taps = L.R * L.S * L.C;
    int pixel = blockIdx.x * TILE + t, filter = blockIdx.y * TILE + t;
    int top = pixel / L.Q % L.P * L.stride - L.pad,
        left = pixel % L.Q * L.stride - L.pad, image = pixel / (L.P * L.Q);

    /* A bit for each place in the filter that lies on the image. */
    unsigned inside = 0;
    for (int r = 0; r < L.R; r++)
        for (int s = 0; s < L.S; s++)
            if (pixel < pixels && top + r >= 0 && top + r < L.H &&
                left + s >= 0 && left + s < L.W)
                inside |= 1u << (r * L.S + s);

    float acc[T][T] = {0};
    for (int start = 0; start < taps; start += BLOCK) {
        for (int k = 0; k < BLOCK; k++) {
            int tap = start + k, place = tap / L.C;
            int at =
                (image * L.H + top + place / L.S) * L.W + left + place % L.S;
            xs[k][t] = tap < taps && (inside >> place & 1)
                           ? x[at * L.C + tap % L.C]
                           : 0;
            ws[k][t] = tap < taps && filter < L.K ? w[filter * taps + tap] : 0;
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < BLOCK; k++)
            for (int i = 0; i < T; i++)
                for (int j = 0; j < T; j++)
                    acc[i][j] += xs[k][ty * T + i] * ws[k][tx * T + j];
        __syncthreads();
    }
    for (int i = 0; i < T; i++)
        for (int j = 0; j < T; j++) {
            int p = blockIdx.x * TILE + ty * T + i,
                k = blockIdx.y * TILE + tx * T + j;
            if (p < pixels && k < L.K)
                out[p * L.K + k] = fmaxf(acc[i][j] + bias[k], 0);
        }
}
