/* Warp and Weave: tangled from book/04-blocks.nw. */
#include <string.h>

#include "../common/arrays.h"

void launch_cover(const float *d_a, float *d_out, int rows, int cols);

/* A cast can remove `const`, so the compiler's word is not enough. */
static void check_unchanged(const float *a, const float *d_a, int n)
{
    float *after = new float[n];
    to_host(after, d_a, n);
    bool same = memcmp(after, a, n * sizeof *a) == 0;
    delete[] after;
    if (!same) {
        fprintf(stderr, "launch_cover changed d_a, which it may only read.\n");
        exit(EXIT_FAILURE);
    }
}

extern "C" void launch_gpu(const float *a, float *out, int rows, int cols)
{
    int n = rows * cols;
    float *d_a = to_device(a, n), *d_out = device_blank(n);
    launch_cover(d_a, d_out, rows, cols);
    CHECK(cudaGetLastError());
    to_host(out, d_out, n);
    check_unchanged(a, d_a, n);
    CHECK(cudaFree(d_a));
    CHECK(cudaFree(d_out));
}
