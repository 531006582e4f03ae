/* fail: wrong values */
/* One compare-and-swap, with no second try if another block came between. */
#include <cuda/atomic>

__global__ void grid_sum_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    float x = i < n ? a[i] : 0;
    for (int d = 4; d; d >>= 1)
        x += __shfl_xor_sync(0xff, x, d);
    if (t == 0) {
        cuda::atomic_ref<float, cuda::thread_scope_device> total(*out);
        float seen = total.load(cuda::memory_order_relaxed);
        total.compare_exchange_strong(seen, seen + x,
                                      cuda::memory_order_relaxed);
    }
}
