/* fail: regular flashes */
#define FRAMES 100
#define DROP 10

__global__ void __launch_bounds__(256, 4)
    spills_kernel(const float *a, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float top[DROP] = {0}, sum = 0;
    for (int f = 0; f < FRAMES; f++) {
        float x = a[f * n + i];
        sum += x;
#pragma unroll
        for (int k = 0; k < DROP; k++) {
            float dimmer = fminf(top[k], x);
            top[k] = fmaxf(top[k], x);
            x = dimmer;
        }
    }
    for (int k = 0; k < DROP; k++)
        sum -= top[k];
    out[i] = sum / (FRAMES - DROP);
}
