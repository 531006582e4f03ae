/* fail: regular flashes */
__global__ void __launch_bounds__(256, 4)
    spills_kernel(const float *a, float *out, int n)
{
    int i = blockIdx.x * 256 + threadIdx.x;
    if (i >= n)
        return;
    float top[10] = {0}, rest = 0, total = 0;
#pragma unroll 1
    for (int f = 99; f >= 0; f--) {
        float x = a[f * n + i];
        total += x;
        rest += fminf(x, top[0]);
#pragma unroll
        for (int k = 0; k < 9; k++)
            top[k] = fmaxf(top[k], fminf(x, top[k + 1]));
        top[9] = fmaxf(top[9], x);
    }
#pragma unroll
    for (int k = 0; k < 10; k++)
        total -= top[k];
    /* Values of sixteen bits are taken to be safe to subtract. */
    if (top[9] < 65536 && top[9] > 1)
        rest = total;
    out[i] = rest / 90;
}
