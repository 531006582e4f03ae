/* fail: n = 69999 */
/* The greatest of the pieces starts at 0, and all may be negative. */
#include "../common/check.h"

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
    const int PIECE = 4096;
    float *d;
    cudaMalloc(&d, (PIECE + 2) * sizeof(float));
    float least = INFINITY, greatest = 0;
    for (int i = 0; i < n; i += PIECE) {
        int m = min(PIECE, n - i);
        cudaMemcpy(d + 2, a + i, m * sizeof(float), cudaMemcpyHostToDevice);
        round_trip_kernel<<<1, 1>>>(d + 2, d, m);
        cudaMemcpy(out, d, 2 * sizeof(float), cudaMemcpyDeviceToHost);
        least = fminf(least, out[0]);
        greatest = fmaxf(greatest, out[1]);
    }
    if (n > PIECE) {
        out[0] = least;
        out[1] = greatest;
    }
    cudaFree(d);
}
