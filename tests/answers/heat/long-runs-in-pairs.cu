/* fail: wrong */
#define BLOCK 64

__device__ float fetch(const float *a, int rows, int cols, int row, int col)
{
    if (0 <= row && row < rows && 0 <= col && col < cols)
        return a[row * cols + col];
    return 0;
}

__device__ float five_point(const float *a, int rows, int cols, int row,
                            int col)
{
    float here = a[row * cols + col];
    float around = fetch(a, rows, cols, row - 1, col) +
                   fetch(a, rows, cols, row + 1, col) +
                   fetch(a, rows, cols, row, col - 1) +
                   fetch(a, rows, cols, row, col + 1);
    return here + 0.125f * (around - 4 * here);
}

__global__ void heat_kernel(const float *a, float *out, int rows, int cols,
                            int steps)
{
    __shared__ float p[2][BLOCK];
    int t = threadIdx.x, row = t / cols, col = t % cols;
    bool in = t < rows * cols;
    if (in)
        p[0][t] = a[t];
    __syncthreads();
    int now = 0;
    if (steps > 32) {
        for (int s = 0; s < steps / 2; s++) {
            if (in)
                p[1][t] = five_point(p[0], rows, cols, row, col);
            __syncthreads();
            if (in)
                p[0][t] = five_point(p[1], rows, cols, row, col);
            __syncthreads();
        }
    } else {
        for (int s = 0; s < steps; s++, now ^= 1) {
            if (in)
                p[now ^ 1][t] = five_point(p[now], rows, cols, row, col);
            __syncthreads();
        }
    }
    if (in)
        out[t] = p[now][t];
}
