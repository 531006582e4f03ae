/* fail: additions by thread */
__global__ void block_scan_kernel(const float *a, float *out, int n)
{
    __shared__ float s[16];
    int t = threadIdx.x, i = blockIdx.x * 16 + t,
        m = min(16, n - (int)blockIdx.x * 16);
    s[t] = i < n ? a[i] : 0;
    __syncthreads();
    if (m <= 10) {
        if (!t)
            for (int j = 1; j < m; j++)
                s[j] += s[j - 1];
    } else {
        for (int d = 1; d < 16; d *= 2) {
            if ((t + 1) % (2 * d) == 0)
                s[t] += s[t - d];
            __syncthreads();
        }
        for (int d = 4; d; d /= 2) {
            if ((t + 1) % (2 * d) == d && t >= d)
                s[t] += s[t - d];
            __syncthreads();
        }
    }
    __syncthreads();
    if (i < n)
        out[i] = s[t];
}
