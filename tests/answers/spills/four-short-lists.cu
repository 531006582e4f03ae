/* fail: should be */
const int LISTS = 4, KEEP = 8;
template <int N> __device__ __forceinline__ float push(float (&t)[N], float x)
{
#pragma unroll
    for (int k = 0; k < N; k++) {
        float lo = fminf(t[k], x);
        t[k] = fmaxf(t[k], x);
        x = lo;
    }
    return x;
}
__global__ void __launch_bounds__(256, 4)
    spills_kernel(const float *a, float *out, int n)
{
    int i = blockIdx.x * 256 + threadIdx.x;
    if (i >= n)
        return;
    float t[LISTS][KEEP] = {}, top[10] = {}, s = 0;
#pragma unroll 1
    for (int f = 0; f < 100; f += LISTS) {
#pragma unroll
        for (int j = 0; j < LISTS; j++)
            s += push(t[j], a[(f + j) * n + i]);
    }
#pragma unroll
    for (int j = 0; j < LISTS * KEEP; j++)
        s += push(top, t[j / KEEP][j % KEEP]);
    out[i] = s / 90;
}
