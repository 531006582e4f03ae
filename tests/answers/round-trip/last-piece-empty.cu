/* fail: wrong */
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) check_cuda((call), __FILE__, __LINE__)

static inline void check_cuda(cudaError_t error, const char *file, int line)
{
    if (error != cudaSuccess) {
        fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
}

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
    float *d_a, *d_out;
    CHECK(cudaMalloc(&d_a, PIECE * sizeof(float)));
    CHECK(cudaMalloc(&d_out, 2 * sizeof(float)));
    int pieces = (n + PIECE - 1) / PIECE;
    out[0] = INFINITY, out[1] = -INFINITY;
    for (int p = 0; p < pieces; p++) {
        int length = p + 1 < pieces ? PIECE : n % PIECE;
        float part[2];
        CHECK(cudaMemcpy(d_a, a + p * PIECE, length * sizeof(float),
                         cudaMemcpyHostToDevice));
        round_trip_kernel<<<1, 1>>>(d_a, d_out, length);
        CHECK(cudaMemcpy(part, d_out, sizeof part, cudaMemcpyDeviceToHost));
        out[0] = fminf(out[0], part[0]), out[1] = fmaxf(out[1], part[1]);
    }
    CHECK(cudaFree(d_a));
    CHECK(cudaFree(d_out));
}
