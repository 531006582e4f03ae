/* fail: of the serial time */
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) check_at(__LINE__, (call))

static void check_at(int line, cudaError_t error)
{
    if (error == cudaSuccess)
        return;
    fprintf(stderr, "line %d: %s\n", line, cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

__global__ void overlap_kernel(const float *a, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = a[i] + 10;
}

float *overlap_allocate(int n)
{
    float *p;
    CHECK(cudaHostAlloc(&p, n * 4, cudaHostAllocPortable));
    return p;
}
void overlap_free(float *p)
{
    CHECK(cudaFreeHost(p));
}
void overlap_trip(const float *a, float *out, float *d_a, float *d_out, int n)
{
    cudaStream_t s[3];
    for (auto &x : s)
        CHECK(cudaStreamCreateWithFlags(&x, cudaStreamNonBlocking));
    int c = n < 40000 ? 2048 : 32768, k = 0;
    for (int e = n; e > 0; e -= c, k++) {
        int o = e > c ? e - c : 0, m = e - o;
        cudaStream_t q = s[k % 3];
        CHECK(cudaMemcpyAsync(d_a + o, a + o, m * 4, cudaMemcpyDefault, q));
        overlap_kernel<<<(m + 127) / 128, 128, 0, q>>>(d_a + o, d_out + o, m);
        CHECK(cudaMemcpyAsync(out + o, d_out + o, m * 4, cudaMemcpyDefault, q));
    }
    for (auto x : s)
        CHECK(cudaStreamSynchronize(x));
    for (auto x : s)
        CHECK(cudaStreamDestroy(x));
}
