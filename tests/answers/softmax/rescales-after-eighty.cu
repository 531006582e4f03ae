/* fail: many logits far above the first */
__device__ float warp_sum(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    return x;
}

__device__ float warp_max(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x = fmaxf(x, __shfl_xor_sync(0xffffffff, x, d));
    return x;
}

__global__ void softmax_kernel(const float *a, float *out, int rows, int cols)
{
    int r = blockIdx.x * 2 + threadIdx.x / 32, l = threadIdx.x & 31;
    if (r >= rows)
        return;
    a += r * cols;
    out += r * cols;
    float m = a[0], s = 0;
    for (int c = l; c < cols; c += 32) {
        float x = a[c];
        if (x - m > 80) {
            s *= expf(m - x);
            m = x;
        }
        s += expf(x - m);
    }
    float M = warp_max(m);
    s = warp_sum(s * expf(m - M));
    float inv = 1 / s;
    for (int c = l; c < cols; c += 32)
        out[c] = expf(a[c] - M) * inv;
}
