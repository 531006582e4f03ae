/* fail: wrong values */
#define EPSILON 1e-5f

__device__ float warp_sum(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    return x;
}

/* A row that fits is read once, into registers. */
template <int EACH>
__device__ void short_row(const float *x, float *y, int cols, int lane)
{
    float v[EACH], first = x[0], sum = 0, squares = 0;
#pragma unroll
    for (int k = 0; k < EACH; k++)
        sum += v[k] = lane + 32 * k < cols ? x[lane + 32 * k] - first : 0;
    float mean = warp_sum(sum) / cols;
#pragma unroll
    for (int k = 0; k < EACH; k++)
        if (lane + 32 * k < cols)
            squares += (v[k] - mean) * (v[k] - mean);
    float rstd = rsqrtf(warp_sum(squares) / cols + EPSILON);
#pragma unroll
    for (int k = 0; k < EACH; k++)
        if (lane + 32 * k < cols)
            y[lane + 32 * k] = (v[k] - mean) * rstd;
}

__global__ void layernorm_kernel(const float *a, float *out, int rows, int cols)
{
    int row = blockIdx.x * 2 + threadIdx.x / 32, lane = threadIdx.x % 32;
    if (row >= rows)
        return;
    const float *x = a + row * cols;
    float *y = out + row * cols;
    if (cols <= 2048)
        return short_row<32>(x, y, cols, lane);
    double mean = 0, m2 = 0;
    for (int c = 0; c < cols; c += 32) {
        int m = min(32, cols - c);
        float v = lane < m ? x[c + lane] : 0, first = __shfl_sync(~0u, v, 0);
        v = lane < m ? v - first : 0;
        float mu = warp_sum(v) / m,
              q = warp_sum(lane < m ? (v - mu) * (v - mu) : 0);
        double d = (double)first + mu - mean;
        mean += d * m / (c + m);
        m2 += q + d * d * c * m / (c + m);
    }
    float rstd = rsqrtf(m2 / cols + EPSILON);
    for (int c = lane; c < cols; c += 32)
        y[c] = (x[c] - mean) * rstd;
}
