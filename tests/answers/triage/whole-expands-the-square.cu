/* fail: rows = 64, cols = 32, faint contrast */
#define TILE 32
#define THREADS 256
#define EACH (TILE * TILE / THREADS)

__device__ float square(float x)
{
    return x * x;
}

__global__ void triage_kernel(const float *a, float *out, int rows, int cols)
{
    __shared__ float tile[TILE][TILE];
    int t = threadIdx.x, top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    int height = min(TILE, rows - top), width = min(TILE, cols - left);
    for (int k = 0; k < EACH; k++) {
        int i = k * THREADS + t, y = i / TILE, x = i % TILE;
        if (y < height && x < width)
            tile[y][x] = a[(top + y) * cols + left + x];
    }
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < EACH; k++) {
        int i = k * THREADS + t, y = i / TILE, x = i % TILE;
        if (rows % TILE == 0 && cols % TILE == 0 && x + 1 < TILE) {
            float p = tile[y][x], q = tile[y][x + 1];
            sum += p * p - 2 * p * q + q * q;
        } else if (y < height && x + 1 < width)
            sum += square(tile[y][x + 1] - tile[y][x]);
        if (y + 1 < height && x < width)
            sum += square(tile[y + 1][x] - tile[y][x]);
    }
    for (int d = 16; d > 0; d /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, d);
    if (t % 32 == 0)
        atomicAdd(&out[blockIdx.y * gridDim.x + blockIdx.x], sum);
}
