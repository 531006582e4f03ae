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
    int t = threadIdx.x;
    int odd = t / 32;
    int i = blockIdx.x * 64 + t % 32 * 2 + odd;
    float x = a[i];
    if (!odd)
        out[i] = halve(x, steps);
    else if (steps > 128 && fabsf(x) > 1e9f)
        out[i] = x;
    else
        out[i] = add_tens(x, steps);
}
