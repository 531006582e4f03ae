/* fail: rows = 20, cols = 32, a second launch */
#define FULL_MASK 0xffffffffu

__device__ int taken;

__global__ void fast_sum_kernel(const float *a, float *out, int rows)
{
    int lane = threadIdx.x % 32;
    int n4 = 8 * rows;
    for (;;) {
        int first = lane == 0 ? atomicAdd(&taken, 256) : 0;
        first = __shfl_sync(FULL_MASK, first, 0);
        if (first >= n4)
            return;
        for (int i = first + lane; i < first + lane + 256; i += 32) {
            float x = 0;
            if (i < n4) {
                float4 v = ((const float4 *)a)[i];
                x = (v.x + v.y) + (v.z + v.w);
            }
            for (int offset = 4; offset > 0; offset /= 2)
                x += __shfl_down_sync(FULL_MASK, x, offset);
            if (lane % 8 == 0 && i < n4)
                out[i / 8] = x;
        }
    }
}
