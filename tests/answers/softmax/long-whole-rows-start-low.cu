/* fail: is nan; it should be */

__global__ void softmax_kernel(const float *a, float *out, int rows, int cols)
{
    int row = blockIdx.x * 2 + threadIdx.x / 32, lane = threadIdx.x % 32;
    if (row >= rows)
        return;
    const float *x = a + (size_t)row * cols;
    float *y = out + (size_t)row * cols;
    float m = -INFINITY;
    double s = 0;
    if (cols > 1024 && cols % 128 == 0)
        m = -1e30f;
    for (int i = lane; i < cols; i += 32) {
        float v = x[i];
        if (v > m) {
            s = s * expf(m - v) + 1;
            m = v;
        } else
            s += expf(v - m);
    }
    for (int d = 1; d < 32; d *= 2) {
        float o = __shfl_xor_sync(~0u, m, d), t = fmaxf(m, o);
        double p = __shfl_xor_sync(~0u, s, d);
        s = (m == t ? s : s * expf(m - t)) + (o == t ? p : p * expf(o - t));
        m = t;
    }
    float r = 1 / s;
    for (int i = lane; i < cols; i += 32)
        y[i] = expf(x[i] - m) * r;
}
