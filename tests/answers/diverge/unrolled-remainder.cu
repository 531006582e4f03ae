/* fail: 1,999 steps */
__global__ void diverge_kernel(const float *a, float *out, int steps)
{
    int w = threadIdx.x / 32, i = blockIdx.x * 64 + threadIdx.x % 32 * 2 + w;
    float x = a[i];
    if (steps >= 128) {
        for (int k = 0; k < steps / 4; k++)
            if (w) {
                x += 10;
                x += 10;
                x += 10;
                x += 10;
            } else {
                x *= .5f;
                x *= .5f;
                x *= .5f;
                x *= .5f;
            }
    } else
        for (int k = 0; k < steps; k++)
            if (w)
                x += 10;
            else
                x *= .5f;
    out[i] = x;
}
