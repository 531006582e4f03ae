/* Warp and Weave: tangled from book/19-streams.nw. */
#include <string.h>

#include "../common/check.h"
#include "../common/unchanged.h"

float *overlap_allocate(int n);
void overlap_free(float *array);
void overlap_trip(const float *a, float *out, float *d_a, float *d_out, int n);

extern "C" void overlap_gpu(const float *input, float *output, int n)
{
    size_t bytes = n * sizeof(float);
    float *a = overlap_allocate(n), *out = overlap_allocate(n), *d_a, *d_out;
    CHECK(cudaMalloc(&d_a, bytes));
    CHECK(cudaMalloc(&d_out, bytes));
    memcpy(a, input, bytes);
    memset(out, 0xff, bytes);
    overlap_trip(a, out, d_a, d_out, n);
    memcpy(output, out, bytes);
    check_unchanged("a", input, a, bytes);
    CHECK(cudaFree(d_a));
    CHECK(cudaFree(d_out));
    overlap_free(a);
    overlap_free(out);
}
