/* fail: not put in shared memory */
__global__ void matmul_kernel(const float *a, const float *b, float *out, int n)
{
    __shared__ float a_tile[3][3];
    int tx = threadIdx.x, col = blockIdx.x * 3 + tx;
    int ty = threadIdx.y, row = blockIdx.y * 3 + ty;
    float sum = 0;
    for (int start = 0; start < n; start += 3) {
        a_tile[ty][tx] =
            row < n && start + tx < n ? a[row * n + start + tx] : 0;
        float mine = start + ty < n && col < n ? b[(start + ty) * n + col] : 0;
        __syncthreads();
        for (int k = 0; k < 3; k++)
            sum += a_tile[ty][k] * __shfl_sync(0x1ff, mine, 3 * k + tx);
        __syncthreads();
    }
    if (row < n && col < n)
        out[row * n + col] = sum;
}
