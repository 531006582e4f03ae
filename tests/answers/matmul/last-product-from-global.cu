/* fail: numbers read and not put in shared memory */
__global__ void matmul_kernel(const float *a, const float *b, float *out, int n)
{
    __shared__ float p[3][3], q[3][3];
    int x = threadIdx.x, y = threadIdx.y, r = blockIdx.y * 3 + y,
        c = blockIdx.x * 3 + x, k = 0;
    float s = 0;
    do {
        p[y][x] = r < n && k + x < n ? a[r * n + k + x] : 0;
        q[y][x] = c < n && k + y < n ? b[(k + y) * n + c] : 0;
        __syncthreads();
        for (int j = 0; j < 3; j++)
            s += p[y][j] * q[j][x];
        __syncthreads();
        k += 3;
    } while (k < n - 1);
    if (r < n && c < n) {
        if (k < n)
            s += a[r * n + k] * b[k * n + c];
        out[r * n + c] = s;
    }
}
