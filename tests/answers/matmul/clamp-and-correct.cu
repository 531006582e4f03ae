/* fail: huge products */
/* The last product is repeated and then subtracted, which can overflow. */
__global__ void matmul_kernel(const float *a, const float *b, float *out, int n)
{
    __shared__ float u[3][3], v[3][3];
    int x = threadIdx.x, y = threadIdx.y, c = blockIdx.x * 3 + x,
        r = blockIdx.y * 3 + y;
    float sum = 0;
    float last = 0;
    for (int s = 0; s < n; s += 3) {
        u[y][x] = a[min(r, n - 1) * n + min(s + x, n - 1)];
        v[y][x] = b[min(s + y, n - 1) * n + min(c, n - 1)];
        __syncthreads();
        for (int k = 0; k < 3; k++) {
            last = u[y][k] * v[k][x];
            sum += last;
        }
        __syncthreads();
    }
    sum -= (3 * gridDim.x - n) * last;
    if (r < n && c < n)
        out[r * n + c] = sum;
}
