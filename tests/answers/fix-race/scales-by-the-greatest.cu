/* fail: is nan; it should be 0 */
__device__ float total(float x, float *p)
{
    for (int d = 16; d; d /= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    if (threadIdx.x % 32 == 0)
        p[threadIdx.x / 32] = x;
    __syncthreads();
    return p[0] + p[1];
}

__global__ void fix_race_kernel(const float *a, float *out, int cols)
{
    __shared__ float p[3][2];
    int t = threadIdx.x;
    float x = t < cols ? a[blockIdx.x * cols + t] : 0, g = fabsf(x);
    for (int d = 16; d; d /= 2)
        g = fmaxf(g, __shfl_xor_sync(0xffffffff, g, d));
    if (t % 32 == 0)
        p[2][t / 32] = g;
    float m = total(x, p[0]) / cols;
    g = fmaxf(p[2][0], p[2][1]);
    float d = t < cols ? (x - m) / g : 0, v = total(d * d, p[1]);
    if (!t)
        out[blockIdx.x] = v / cols * g * g;
}
