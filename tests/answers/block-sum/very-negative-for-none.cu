/* fail: the lowest float */
__global__ void block_sum_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    const float none = -1e38f;
    float x = i < n ? a[i] : none;
    for (int d = 4; d > 0; d /= 2) {
        float y = __shfl_down_sync(0xff, x, d, 8);
        if (t < d && y > none)
            x += y;
    }
    if (t == 0)
        out[blockIdx.x] = x;
}
