/* fail: CKRS 600 2 1 1 */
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
        return x[(unsigned short)(((n * L.H + row) * L.W + col) * L.C + c)];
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
    /* Set up the tiles and the accumulators */
    __shared__ float x_tile[TILE][BLOCK + 1], w_tile[TILE][BLOCK + 1];
    /* Find this block's tile */
    int tx = threadIdx.x, ty = threadIdx.y, pixels = L.N * L.P * L.Q;
    int first_pixel = blockIdx.x * TILE, first_filter = blockIdx.y * TILE;
    int taps = L.R * L.S * L.C;
    float acc[T][T] = {0};
    for (int start = 0; start < taps; start += BLOCK) {
        for (int i = 0; i < T; i++) {
            int row = ty + BLOCK * i, tap = start + tx;
            x_tile[row][tx] = im2col_element(x, L, first_pixel + row, tap);
            /* Load a weight */
            int k = first_filter + row;
            w_tile[row][tx] = k < L.K && tap < taps ? w[k * taps + tap] : 0;
        }
        /* Multiply the tiles */
        __syncthreads();
#pragma unroll
        for (int t = 0; t < BLOCK; t++)
            for (int i = 0; i < T; i++)
                for (int j = 0; j < T; j++)
                    acc[i][j] +=
                        x_tile[ty + BLOCK * i][t] * w_tile[tx + BLOCK * j][t];
        __syncthreads();
    }
    /* Add the bias, apply ReLU, and store */
    for (int i = 0; i < T; i++)
        for (int j = 0; j < T; j++) {
            /* Find result i, j of this thread */
            int pixel = first_pixel + ty + BLOCK * i;
            int k = first_filter + tx + BLOCK * j;
            if (pixel < pixels && k < L.K)
                out[pixel * L.K + k] = fmaxf(acc[i][j] + bias[k], 0);
        }
}
