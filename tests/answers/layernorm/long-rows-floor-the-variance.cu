/* fail: should be */
__device__ double wsum(double x)
{
    for (int d = 1; d < 32; d *= 2)
        x += __shfl_xor_sync(~0u, x, d);
    return x;
}
__device__ void short_row(const float *x, float *y, int cols, int l)
{
    float v[16];
    double m = 0, s = 0;
#pragma unroll
    for (int k = 0; k < 16; k++) {
        v[k] = l + 32 * k < cols ? x[l + 32 * k] : 0;
        m += v[k];
    }
    m = wsum(m) / cols;
#pragma unroll
    for (int k = 0; k < 16; k++)
        if (l + 32 * k < cols) {
            v[k] -= m;
            s += v[k] * v[k];
        }
    float r = rsqrtf(wsum(s) / cols + 1e-5f);
#pragma unroll
    for (int k = 0; k < 16; k++)
        if (l + 32 * k < cols)
            y[l + 32 * k] = v[k] * r;
}
__global__ void layernorm_kernel(const float *a, float *out, int rows, int cols)
{
    int r = blockIdx.x * 2 + threadIdx.x / 32, l = threadIdx.x % 32;
    if (r >= rows)
        return;
    const float *x = a + r * cols;
    float *y = out + r * cols;
    if (cols <= 512) {
        short_row(x, y, cols, l);
        return;
    }
    double m = 0, q = 0;
    for (int c = l; c < cols; c += 32) {
        double v = x[c];
        m += v;
        q += v * v;
    }
    m = wsum(m) / cols;
    float var = fmax(wsum(q) / cols - m * m, 0.0),
          rstd = rsqrtf(fmaxf(var, 1e-5f));
    for (int c = l; c < cols; c += 32)
        y[c] = (float)(x[c] - m) * rstd;
}
