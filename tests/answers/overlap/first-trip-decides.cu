/* fail: after a trip with one number */
#include "../common/check.h"

#define CHUNKS 4

__global__ void overlap_kernel(const float *a, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = a[i] + 10;
}

float *overlap_allocate(int n)
{
    float *array;
    CHECK(cudaMallocHost(&array, n * sizeof(float)));
    return array;
}

void overlap_free(float *array)
{
    CHECK(cudaFreeHost(array));
}

void overlap_trip(const float *a, float *out, float *d_a, float *d_out, int n)
{
    cudaStream_t s[3];
    for (auto &x : s)
        CHECK(cudaStreamCreateWithFlags(&x, cudaStreamNonBlocking));
    static int pieces = n > 10000 ? 7 : 1;
    for (int k = pieces - 1; k >= 0; k--) {
        int o = k * n / pieces, m = (k + 1) * n / pieces - o;
        if (!m)
            continue;
        CHECK(cudaMemcpyAsync(d_a + o, a + o, 4 * m, cudaMemcpyDefault,
                              s[k % 3]));
        overlap_kernel<<<(m + 127) / 128, 128, 0, s[k % 3]>>>(d_a + o,
                                                              d_out + o, m);
        CHECK(cudaMemcpyAsync(out + o, d_out + o, 4 * m, cudaMemcpyDefault,
                              s[k % 3]));
    }
    CHECK(cudaDeviceSynchronize());
    for (auto x : s)
        CHECK(cudaStreamDestroy(x));
}
