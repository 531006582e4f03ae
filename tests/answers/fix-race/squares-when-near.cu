/* fail: little spread */
/* What cancels depends on the spread as well as on the mean. */
#define BLOCK 64

__device__ float block_total(float x)
{
    /* Reduce the block's numbers into partial[0] */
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
    /* A small mean cancels little. */
    bool near = fabsf(mean) < 1000;
    float d = t >= cols ? 0 : near ? x : x - mean;
    float v = block_total(d * d) / cols;
    if (t == 0)
        out[row] = near ? v - mean * mean : v;
}
