/* fail: wrong */
#define TILE 3

__global__ void matmul_kernel(const float *a, const float *b, float *out, int n)
{
    __shared__ float A[3][3], B[3][3];
    int x = threadIdx.x, y = threadIdx.y, c = blockIdx.x * 3 + x,
        r = blockIdx.y * 3 + y, P = gridDim.x;
    float s = 0;
    int runs = (P + 15) / 16;
    for (int run = 0; run < runs; run++) {
        float part = 0;
        int m = run + 1 < runs ? 16 : P % 16;
        for (int q = 0; q < m; q++) {
            int k = (run * 16 + q) * 3;
            A[y][x] = r < n && k + x < n ? a[r * n + k + x] : 0;
            B[y][x] = c < n && k + y < n ? b[(k + y) * n + c] : 0;
            __syncthreads();
            for (int j = 0; j < 3; j++)
                part += A[y][j] * B[j][x];
            __syncthreads();
        }
        s += part;
    }
    if (r < n && c < n)
        out[r * n + c] = s;
}
