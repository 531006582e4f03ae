/* fail: undo another block's addition */
#include <cuda/atomic>

__global__ void histogram_kernel(const int *a, int *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    __shared__ int c[4];
    if (t < 4)
        c[t] = 0;
    __syncthreads();
    for (; i < n; i += 24)
        atomicAdd(c + a[i], 1);
    __syncthreads();
    if (t < 4) {
        cuda::atomic_ref<int, cuda::thread_scope_device> bin(out[t]);
        bin = bin + c[t];
    }
}
