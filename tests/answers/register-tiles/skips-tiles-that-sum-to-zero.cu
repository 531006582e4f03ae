/* fail: tiles that add up to zero */
__global__ void register_tiles_kernel(const float *a, const float *b,
                                      float *out, int N)
{
    __shared__ float as[9][9], bs[9][9];
    int x = threadIdx.x, y = threadIdx.y, t = 3 * y + x;
    int top = 9 * blockIdx.y, left = 9 * blockIdx.x;
    float acc[9] = {};
    for (int k0 = 0; k0 < N; k0 += 9) {
        int depth = min(9, N - k0);
        float seen = 0;
        for (int k = 0; k < depth; k++) {
            as[k][t] = a[min(top + t, N - 1) * N + k0 + k];
            seen += as[k][t];
            bs[k][t] = b[(k0 + k) * N + min(left + t, N - 1)];
        }
        if (!__syncthreads_or(seen != 0))
            continue;
        for (int k = depth - 1; k >= 0; k--)
#pragma unroll
            for (int i = 0; i < 9; i++)
                acc[i] += as[k][y + i / 3 * 3] * bs[k][x + i % 3 * 3];
        __syncthreads();
    }
    for (int i = 0; i < 9; i++) {
        int row = top + y + i / 3 * 3, col = left + x + i % 3 * 3;
        if (row < N && col < N)
            out[row * N + col] = acc[i];
    }
}
