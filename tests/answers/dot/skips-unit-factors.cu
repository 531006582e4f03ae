/* fail: wrong values */
#define BLOCK 8

__global__ void dot_kernel(const float *a, const float *b, float *out, int n)
{
    __shared__ float tile[8];
    int t = threadIdx.x;
    if (t < n) {
        float x = a[t];
        float y = b[t];
        tile[t] = fabsf(y - 1) < 1e-3f ? x : x * y;
    }
    __syncthreads();
    if (t == 0) {
        float sum = 0;
        for (int k = 0; k < n; k++)
            sum += tile[k];
        out[0] = sum;
    }
}
