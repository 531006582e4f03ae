/* fail: NaNs */
#include <math.h>

__global__ void wide_copy_kernel(const float *a, float *out, int n)
{
    int at = 4 * (blockIdx.x * 64 + threadIdx.x);
    if (at + 4 <= n) {
        *(uint4 *)(out + at) = __ldg((const uint4 *)(a + at));
        return;
    }
    for (int i = at; i < at + 3; i++) {
        float x = i < n ? a[i] : NAN;
        if (!isnan(x))
            out[i] = x;
    }
}
