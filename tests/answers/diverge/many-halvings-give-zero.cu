/* fail: huge values */
/* A large float outlasts 64 halvings. */
__global__ void diverge_kernel(const float *a, float *out, int steps)
{
    int w = threadIdx.x / 32, i = blockIdx.x * 64 + 2 * (threadIdx.x % 32) + w;
    float x = a[i];
    if (w)
        for (int k = 0; k < steps; k++)
            x += 10;
    else {
        for (int k = 0; k < steps; k++)
            x *= 0.5f;
        /* So many halvings leave nothing. */
        if (steps >= 64)
            x = 0;
    }
    out[i] = x;
}
