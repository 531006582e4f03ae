/* fail: rows = 4, cols = 8, steps = 6 */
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
    __shared__ float plate[2][BLOCK];
    int t = threadIdx.x, row = t / cols, col = t % cols;
    bool inside = rows * cols % 32 == 0 || t < rows * cols;
    if (inside)
        plate[0][t] = a[t];
    for (int s = 0; s < steps; s++) {
        int now = s % 2, next = 1 - now;
        __syncthreads();
        if (inside)
            plate[next][t] = five_point(plate[now], rows, cols, row, col);
    }
    if (inside)
        out[t] = plate[steps % 2][t];
}
