/* fail: should be */
#include <cuda/atomic>
using flag = cuda::atomic_ref<int, cuda::thread_scope_device>;
__global__ void lookback_kernel(const int *a, int *out, int *ticket,
                                int *status, int *aggregates, int *prefixes,
                                int n)
{
    int l = threadIdx.x, t = 0;
    if (!l)
        t = atomicAdd(ticket, 1);
    t = __shfl_sync(15, t, 0);
    int i = 4 * t + l, x = i < n ? a[i] : 0;
    for (int d = 1; d < 4; d *= 2) {
        int y = __shfl_up_sync(15, x, d);
        if (l >= d)
            x += y;
    }
    int s = 0;
    if (l == 3) {
        if (t) {
            aggregates[t] = x;
            flag(status[t]).store(1, cuda::memory_order_release);
        }
        for (int j = t - 1; j >= max(0, t - 8192);) {
            int f = flag(status[j]).load(cuda::memory_order_acquire);
            if (f == 2) {
                s += prefixes[j];
                break;
            }
            if (f == 1)
                s += aggregates[j--];
        }
        prefixes[t] = s + x;
        flag(status[t]).store(2, cuda::memory_order_release);
    }
    s = __shfl_sync(15, s, 3);
    if (i < n)
        out[i] = s + x;
}
