/* fail: wrong */
#define BLOCK 64

__device__ float block_total(float x)
{
    __shared__ float partial[BLOCK];
    int t = threadIdx.x;
    partial[t] = x;
    __syncthreads();
    for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
        if (t < stride)
            partial[t] += partial[t + stride];
        __syncthreads();
    }
    float total = partial[0];
    __syncthreads();
    return total;
}

__global__ void fix_race_kernel(const float *a, float *out, int cols)
{
    int t = threadIdx.x;
    float x = t < cols ? a[blockIdx.x * cols + t] : 0;
    float mean = block_total(x) / cols;
    float d = x - mean;
    float v = block_total(d * d * (t < cols)) / cols;
    if (!t)
        out[blockIdx.x] = v;
}
