/* fail: the lowest float */
__global__ void block_scan_kernel(const float *a, float *out, int n)
{
    __shared__ float s[16];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    const float none = -1e38f;
    s[t] = i < n ? a[i] : none;
    for (int d = 1; d < 16; d *= 2) {
        __syncthreads();
        if ((t + 1) % (2 * d) == 0 && s[t] > none)
            s[t] += s[t - d];
    }
    for (int d = 4; d > 0; d /= 2) {
        __syncthreads();
        if ((t + 1) % (2 * d) == d && t >= d && s[t] > none)
            s[t] += s[t - d];
    }
    if (s[t] > none)
        out[i] = s[t];
}
