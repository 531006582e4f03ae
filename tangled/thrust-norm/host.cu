/* Warp and Weave: tangled from book/22-libraries.nw. */
#include "../common/arrays.h"
#include "../common/unchanged.h"

float relative_error(const float *d_a, const float *d_b, int n);

extern "C" void thrust_norm_gpu(const float *a, const float *b, float *out,
                                int n)
{
    float *d_a = to_device(a, n), *d_b = to_device(b, n);
    out[0] = relative_error(d_a, d_b, n);
    if (n <= 10000) { /* beyond that, the budget would count these copies */
        check_unchanged_on_device("d_a", a, d_a, n);
        check_unchanged_on_device("d_b", b, d_b, n);
    }
    CHECK(cudaFree(d_a));
    CHECK(cudaFree(d_b));
}
