/* fail: huge pixels */
__global__ void conv2d_kernel(const float *a, float *out, int rows, int cols)
{
    __shared__ float s[36];
    const float none = 1e30f;
    for (int k = threadIdx.y * 4 + threadIdx.x; k < 36; k += 16) {
        int r = blockIdx.y * 4 + k / 6 - 1, c = blockIdx.x * 4 + k % 6 - 1;
        s[k] =
            r >= 0 && r < rows && c >= 0 && c < cols ? a[r * cols + c] : none;
    }
    __syncthreads();
    float x = 0;
    for (int j = 0; j < 3; j++)
        for (int k = 0; k < 3; k += 2) {
            float v = s[(threadIdx.y + j) * 6 + threadIdx.x + k];
            if (v < none)
                x += (k - 1) * (j == 1 ? 2 : 1) * v;
        }
    int r = blockIdx.y * 4 + threadIdx.y, c = blockIdx.x * 4 + threadIdx.x;
    if (r < rows && c < cols)
        out[r * cols + c] = x;
}
