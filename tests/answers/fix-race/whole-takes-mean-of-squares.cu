/* fail: cols = 64, large means */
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
    int t = threadIdx.x, row = blockIdx.x;
    float x = t < cols ? a[row * cols + t] : 0;
    float mean = block_total(x) / cols;
    if (cols == BLOCK) {
        float squares = block_total(x * x) / cols;
        if (t == 0)
            out[row] = squares - mean * mean;
        return;
    }
    float distance = t < cols ? x - mean : 0;
    float variance = block_total(distance * distance) / cols;
    if (t == 0)
        out[row] = variance;
}
