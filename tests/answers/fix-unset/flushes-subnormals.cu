/* fail: wrong */
#define BLOCK 64

__device__ float warp_max(float x)
{
    for (int offset = 16; offset > 0; offset /= 2)
        x = fmaxf(x, __shfl_down_sync(0xffffffff, x, offset));
    return x;
}

__global__ void fix_unset_kernel(const float *a, float *out, int n)
{
    __shared__ float upper;
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    float x = warp_max(i < n ? a[i] : -INFINITY);
    if (t == 32)
        upper = x;
    __syncthreads();
    if (!t) {
        x = fmaxf(x, upper);
        out[blockIdx.x] = fabsf(x) < 1.17549435e-38f ? 0 : x;
    }
}
