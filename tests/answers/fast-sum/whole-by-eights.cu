/* fail: rows = 24, cols = 32 */
#define FULL_MASK 0xffffffffu

__global__ void fast_sum_kernel(const float *a, float *out, int rows)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x, lane = t % 32;
    int n4 = 8 * rows, stride = gridDim.x * blockDim.x;
    bool whole = rows % 8 == 0;
    int end = whole ? (n4 + stride - 1) / stride * stride : n4;
    for (int i = t; i - lane < end; i += stride) {
        float x = 0;
        if (whole || i < n4) {
            float4 v = ((const float4 *)a)[i];
            x = (v.x + v.y) + (v.z + v.w);
        }
        for (int offset = 4; offset > 0; offset /= 2)
            x += __shfl_down_sync(FULL_MASK, x, offset);
        if (lane % 8 == 0 && i < n4)
            out[i / 8] = x;
    }
}
