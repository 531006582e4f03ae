/* fail: wrong */
#define BINS 4

__global__ void histogram_kernel(const int *a, int *out, int n)
{
    __shared__ unsigned even, odd[2];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (!t)
        even = odd[0] = odd[1] = 0;
    __syncthreads();
    for (int k = i; k < n; k += 24) {
        int v = a[k];
        if (v & 1)
            atomicAdd(odd + v / 2, 1);
        else
            atomicAdd(&even, 1u << 8 * v);
    }
    __syncthreads();
    if (t < 4)
        atomicAdd(out + t, t & 1 ? odd[t / 2] : even >> 8 * t & 65535);
}
