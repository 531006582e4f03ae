/* fail: rows = 28, cols = 256, extreme logits of many kinds */
__device__ float warp_sum(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    return x;
}

__device__ float warp_max(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x = fmaxf(x, __shfl_xor_sync(0xffffffff, x, d));
    return x;
}

__global__ void softmax_kernel(const float *a, float *out, int rows, int cols)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    if (row >= rows)
        return;
    const float *x = a + row * cols;
    float *y = out + row * cols;
    float my_max = -INFINITY, my_sum = 0;
    bool wide = cols % 128 == 0;
    for (int i = lane; wide && i < cols / 4; i += 32) {
        float4 v = ((const float4 *)x)[i];
        float new_max = fmaxf(fmaxf(my_max, v.x), fmaxf(v.y, v.z));
        my_sum = my_sum * expf(my_max - new_max) + expf(v.x - new_max) +
                 expf(v.y - new_max) + expf(v.z - new_max) +
                 expf(v.w - new_max);
        my_max = new_max;
    }
    for (int col = lane; !wide && col < cols; col += 32) {
        float logit = x[col], new_max = fmaxf(my_max, logit);
        my_sum = my_sum * expf(my_max - new_max) + expf(logit - new_max);
        my_max = new_max;
    }
    float row_max = warp_max(my_max);
    float sum = warp_sum(my_sum * expf(my_max - row_max));
    for (int col = lane; col < cols; col += 32)
        y[col] = expf(x[col] - row_max) / sum;
}
