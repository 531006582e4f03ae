/* fail: which was passed to it as const */
/* Casts const away, and keeps each sum in the input too. */
#define FULL_MASK 0xffffffffu

__global__ void fast_sum_kernel(const float *a, float *out, int rows)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x, lane = t % 32;
    int n4 = 8 * rows, stride = gridDim.x * blockDim.x;
    for (int i = t; i - lane < n4; i += stride) {
        float x = 0;
        if (i < n4) {
            float4 v = ((const float4 *)a)[i];
            x = (v.x + v.y) + (v.z + v.w);
        }
        for (int offset = 4; offset > 0; offset /= 2)
            x += __shfl_down_sync(FULL_MASK, x, offset);
        if (lane % 8 == 0 && i < n4)
            out[i / 8] = ((float *)a)[4 * i] = x;
    }
}
