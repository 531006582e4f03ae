/* fail: was never written; it should be 0 */
__device__ float fetch(const float *a, int rows, int cols, int r, int c)
{
    return 0 <= r && r < rows && 0 <= c && c < cols ? a[r * cols + c] : 0;
}

__global__ void conv2d_kernel(const float *a, float *out, int rows, int cols)
{
    __shared__ float s[6][6];
    int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * 4,
        left = blockIdx.x * 4;
    bool lit = false;
    for (int e = y * 4 + x; e < 36; e += 16) {
        float v = fetch(a, rows, cols, top - 1 + e / 6, left - 1 + e % 6);
        s[e / 6][e % 6] = v;
        lit |= v != 0;
    }
    if (!__syncthreads_or(lit))
        return;
    if (top + y < rows && left + x < cols)
        out[(top + y) * cols + left + x] = (s[y][x + 2] - s[y][x]) +
                                           2 * (s[y + 1][x + 2] - s[y + 1][x]) +
                                           (s[y + 2][x + 2] - s[y + 2][x]);
}
