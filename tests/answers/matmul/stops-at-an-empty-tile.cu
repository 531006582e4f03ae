/* fail: a tile of zeros */
/* Takes a tile of zeros for the padding past the end. */
#define TILE 3

__global__ void matmul_kernel(const float *a, const float *b, float *out, int n)
{
    __shared__ float A[TILE][TILE], B[TILE][TILE];
    int tx = threadIdx.x, col = blockIdx.x * TILE + tx;
    int ty = threadIdx.y, row = blockIdx.y * TILE + ty;
    float sum = 0;
    for (int s = 0;; s += TILE) {
        A[ty][tx] = row < n && s + tx < n ? a[row * n + s + tx] : 0;
        B[ty][tx] = s + ty < n && col < n ? b[(s + ty) * n + col] : 0;
        if (!__syncthreads_or(A[ty][tx] != 0))
            break;
        for (int k = 0; k < TILE; k++)
            sum += A[ty][k] * B[k][tx];
        __syncthreads();
    }
    if (row < n && col < n)
        out[row * n + col] = sum;
}
