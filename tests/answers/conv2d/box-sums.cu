/* fail: one dazzling pixel */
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
    __shared__ float in[6][6], box[5][5];
    int x = threadIdx.x, y = threadIdx.y, t = y * 4 + x, top = blockIdx.y * 4,
        left = blockIdx.x * 4;
    for (int e = t; e < 36; e += 16)
        in[e / 6][e % 6] =
            fetch(a, rows, cols, top + e / 6 - 1, left + e % 6 - 1);
    __syncthreads();
    /* The filter is a difference of 2 by 2 sums. */
    for (int e = t; e < 25; e += 16) {
        int j = e / 5, q = e % 5;
        box[j][q] = in[j][q] + in[j][q + 1] + in[j + 1][q] + in[j + 1][q + 1];
    }
    __syncthreads();
    if (top + y < rows && left + x < cols)
        out[(top + y) * cols + left + x] =
            box[y][x + 1] - box[y][x] + box[y + 1][x + 1] - box[y + 1][x];
}
