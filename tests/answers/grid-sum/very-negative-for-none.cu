/* fail: the lowest float */
__global__ void grid_sum_kernel(const float *a, float *out, int n)
{
    __shared__ float s[8];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    const float none = -1e38f;
    s[t] = i < n ? a[i] : none;
    __syncthreads();
    if (t == 0) {
        float x = 0;
        for (int k = 0; k < 8 && s[k] > none; k++)
            x += s[k];
        atomicAdd(out, x);
    }
}
