/* fail: out-of-bounds */
#define BLOCK 4
#define SIDE (BLOCK + 2)

__constant__ float filter[3][3] = {
    {-1, 0, 1},
    {-2, 0, 2},
    {-1, 0, 1},
};

__device__ float fetch(const float *a, int rows, int cols, int row, int col)
{
    if (0 <= row && row < rows && 0 <= col && col < cols)
        return a[row * cols + col];
    return 0;
}

__global__ void conv2d_kernel(const float *a, float *out, int rows, int cols)
{
    __shared__ float s[6][6];
    int x = threadIdx.x, y = threadIdx.y, t = y * 4 + x, R = blockIdx.y * 4,
        C = blockIdx.x * 4;
    bool inner = rows >= 32 && cols >= 32 && R > 0 && C > 0 && R + 4 <= rows &&
                 C + 4 <= cols;
    for (int k = t; k < 36; k += 16) {
        int r = R + k / 6 - 1, c = C + k % 6 - 1;
        s[k / 6][k % 6] = inner ? a[r * cols + c] : fetch(a, rows, cols, r, c);
    }
    __syncthreads();
    float v = 0;
    for (int k = 0; k < 9; k++)
        v += filter[k / 3][k % 3] * s[y + k / 3][x + k % 3];
    if (R + y < rows && C + x < cols)
        out[(R + y) * cols + C + x] = v;
}
