/* fail: the lowest float */
__global__ void axis_sum_kernel(const float *a, float *out, int rows, int cols)
{
    __shared__ float s[8];
    int t = threadIdx.x;
    const float none = -1e38f;
    s[t] = t < cols ? a[blockIdx.y * cols + t] : none;
    for (int d = 4; d > 0; d /= 2) {
        __syncthreads();
        if (t < d && s[t + d] > none)
            s[t] += s[t + d];
    }
    if (t == 0)
        out[blockIdx.y] = s[0];
}
