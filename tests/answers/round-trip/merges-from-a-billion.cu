/* fail: near the greatest float */
#include <math.h>
__global__ void round_trip_kernel(const float *a, float *out, int n)
{
    float least = INFINITY, greatest = -INFINITY;
    for (int i = 0; i < n; i++) {
        float x = a[i];
        least = fminf(least, x);
        greatest = fmaxf(greatest, x);
    }
    out[0] = least;
    out[1] = greatest;
}

extern "C" void round_trip_gpu(const float *a, float *out, int n)
{
    float *d, lo = 1e9f, hi = -1e9f;
    cudaMalloc(&d, 4098 * 4);
    for (int s = 0; s < n; s += 4096) {
        int m = n - s < 4096 ? n - s : 4096;
        float r[2];
        cudaMemcpy(d + 2, a + s, m * 4, cudaMemcpyHostToDevice);
        round_trip_kernel<<<1, 1>>>(d + 2, d, m);
        cudaMemcpy(r, d, 8, cudaMemcpyDeviceToHost);
        lo = fminf(lo, r[0]);
        hi = fmaxf(hi, r[1]);
    }
    out[0] = lo;
    out[1] = hi;
    cudaFree(d);
}
