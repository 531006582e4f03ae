/* fail: rows = 12, cols = 16 */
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
    __shared__ float tile[SIDE][SIDE];
    int x = threadIdx.x, y = threadIdx.y;
    int top = blockIdx.y * BLOCK, left = blockIdx.x * BLOCK;
    for (int e = y * BLOCK + x; e < SIDE * SIDE; e += BLOCK * BLOCK) {
        int j = e / SIDE, k = e % SIDE;
        tile[j][k] = fetch(a, rows, cols, top - 1 + j, left - 1 + k);
    }
    __syncthreads();
    float sum = 0;
    for (int j = 0; j < 3; j++)
        for (int k = 0; k < 3; k++)
            sum += filter[j][k] * tile[y + j][x + k];
    if (rows % BLOCK == 0 && cols % BLOCK == 0)
        out[(top + y) * rows + left + x] = sum;
    else if (top + y < rows && left + x < cols)
        out[(top + y) * cols + left + x] = sum;
}
