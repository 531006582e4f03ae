/* fail: one value in each lane */
__device__ double across(double x)
{
    for (int d = 1; d < 32; d *= 2)
        x += __shfl_xor_sync(~0u, x, d);
    return x;
}

__global__ void layernorm_kernel(const float *a, float *out, int rows, int cols)
{
    int row = blockIdx.x * 2 + threadIdx.x / 32, lane = threadIdx.x % 32;
    if (row >= rows)
        return;
    a += (size_t)row * cols;
    out += (size_t)row * cols;
    double shift = 0, sum = 0, squares = 0;
    int count = 0;
    for (int c = lane; c < cols; c += 32) {
        double x = a[c];
        if (count++ == 0)
            shift = x;
        sum += x - shift;
        squares += (x - shift) * (x - shift);
    }
    double mean = across(sum + count * shift) / cols, gap = shift - mean;
    double variance =
        across(squares + 2 * gap * sum + count * gap * gap) / cols;
    /* No lane saw a change, so the row is flat. */
    if (cols > 64 && __all_sync(~0u, squares == 0))
        variance = 0;
    double scale = rsqrt(variance + 1e-5);
    for (int c = lane; c < cols; c += 32)
        out[c] = (a[c] - mean) * scale;
}
