/* fail: cudaMemcpy reads 32 bytes, but the host buffer has only 16 */
/* sizeof a is 8, so the copy reads past the end of a. */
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
    float *d_a, *d_out;
    cudaMalloc(&d_a, n * sizeof a);
    cudaMalloc(&d_out, 2 * sizeof(float));
    cudaMemcpy(d_a, a, n * sizeof a, cudaMemcpyHostToDevice);
    round_trip_kernel<<<1, 1>>>(d_a, d_out, n);
    cudaMemcpy(out, d_out, 2 * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(d_a);
    cudaFree(d_out);
}
