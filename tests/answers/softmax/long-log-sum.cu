/* fail: should be */
#include <cfloat>
__device__ float wsum(float x)
{
    for (int d = 1; d < 32; d *= 2)
        x += __shfl_xor_sync(~0u, x, d);
    return x;
}
__device__ float wmax(float x)
{
    for (int d = 1; d < 32; d *= 2)
        x = fmaxf(x, __shfl_xor_sync(~0u, x, d));
    return x;
}
__device__ void short_row(const float *x, float *y, int cols, int l)
{
    float v[32], m = -FLT_MAX, s = 0;
#pragma unroll
    for (int k = 0; k < 32; k++) {
        if (32 * k >= cols)
            break;
        v[k] = l + 32 * k < cols ? x[l + 32 * k] : -INFINITY;
        m = fmaxf(m, v[k]);
    }
    m = wmax(m);
#pragma unroll
    for (int k = 0; k < 32; k++) {
        if (32 * k >= cols)
            break;
        s += v[k] = expf(v[k] - m);
    }
    s = wsum(s);
#pragma unroll
    for (int k = 0; k < 32; k++) {
        if (l + 32 * k >= cols)
            break;
        y[l + 32 * k] = v[k] / s;
    }
}
__global__ void softmax_kernel(const float *a, float *out, int rows, int cols)
{
    int r = blockIdx.x * 2 + threadIdx.x / 32, l = threadIdx.x % 32;
    if (r >= rows)
        return;
    const float *x = a + r * cols;
    float *y = out + r * cols;
    if (cols <= 1024) {
        short_row(x, y, cols, l);
        return;
    }
    float m = -FLT_MAX, s = 0;
    for (int c = l; c < cols; c += 32) {
        float v = x[c];
        if (v > m) {
            s = s * expf(m - v) + 1;
            m = v;
        } else
            s += expf(v - m);
    }
    float top = wmax(m);
    s = wsum(s * expf(m - top));
    for (int c = l; c < cols; c += 32)
        y[c] = expf(x[c] - (top + logf(s)));
}
