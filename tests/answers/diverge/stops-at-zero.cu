/* fail: over budget */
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
    if (odd)
        x = add_tens(x, steps);
    else if (__any_sync(~0u, x != 0))
        x = halve(x, steps);
    out[i] = x;
}
