/* fail: huge products */
__global__ void matmul_kernel(const float *a, const float *b, float *out, int n)
{
    __shared__ float p[9], q[9];
    const float none = -1e38f;
    int r = blockIdx.y * 3 + threadIdx.y, c = blockIdx.x * 3 + threadIdx.x;
    float s = 0;
    for (int f = 0; f < n; f += 3) {
        p[threadIdx.y * 3 + threadIdx.x] =
            r < n && f + threadIdx.x < n ? a[r * n + f + threadIdx.x] : none;
        q[threadIdx.y * 3 + threadIdx.x] =
            c < n && f + threadIdx.y < n ? b[(f + threadIdx.y) * n + c] : 0;
        __syncthreads();
        for (int k = 0; k < 3 && p[threadIdx.y * 3 + k] > none; k++)
            s += p[threadIdx.y * 3 + k] * q[k * 3 + threadIdx.x];
        __syncthreads();
    }
    if (r < n && c < n)
        out[r * n + c] = s;
}
