/* fail: wrong */
__device__ float halve(float x, int steps)
{
    for (int k = 0; k < steps; k++)
        x *= 0.5f;
    return x;
}

__device__ float add_tens(float x, int steps)
{
    for (int k = 0; k < steps; k++)
        x += 10;
    return x;
}

__global__ void diverge_kernel(const float *a, float *out, int steps)
{
    int t = threadIdx.x, odd = t >> 5, i = blockIdx.x * 64 + 2 * (t & 31) + odd;
    float x = a[i];
    int batches = (steps + 63) / 64;
    for (int b = 0; b < batches; b++) {
        int m = b + 1 < batches ? 64 : steps % 64;
        x = odd ? add_tens(x, m) : halve(x, m);
    }
    out[i] = x;
}
