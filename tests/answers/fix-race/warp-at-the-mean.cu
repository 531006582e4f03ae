/* fail: wrong values */
#define BLOCK 64

__device__ float total(float x, float *pair)
{
    for (int d = 16; d > 0; d /= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    if (threadIdx.x % 32 == 0)
        pair[threadIdx.x / 32] = x;
    __syncthreads();
    return pair[0] + pair[1];
}

__global__ void fix_race_kernel(const float *a, float *out, int cols)
{
    __shared__ float pairs[4];
    int t = threadIdx.x;
    float x = t < cols ? a[blockIdx.x * cols + t] : 0;
    float mean = total(x, pairs) / cols;
    float d = t < cols ? x - mean : 0;
    if (__syncthreads_and(t >= 32 || d == 0)) {
        if (t == 0)
            out[blockIdx.x] = 0;
        return;
    }
    float v = total(d * d, pairs + 2) / cols;
    if (t == 0)
        out[blockIdx.x] = v;
}
