/* fail: the lowest float */
__global__ void dot_kernel(const float *a, const float *b, float *out, int n)
{
    __shared__ float s[8];
    const float none = -1e38f;
    s[threadIdx.x] = threadIdx.x < n ? a[threadIdx.x] * b[threadIdx.x] : none;
    __syncthreads();
    if (threadIdx.x == 0) {
        float x = 0;
        for (int j = 0; j < 8 && s[j] > none; j++)
            x += s[j];
        *out = x;
    }
}
