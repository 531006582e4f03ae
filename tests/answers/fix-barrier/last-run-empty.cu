/* fail: wrong */
#define BLOCK 8

__global__ void fix_barrier_kernel(const float *a, float *out, int cols)
{
    int t = threadIdx.x;
    float carry = 0;
    int runs = (cols + 511) / 512;
    for (int r = 0; r < runs; r++) {
        int m = r + 1 < runs ? 512 : cols % 512;
        for (int c0 = 0; c0 < m; c0 += 8) {
            int at = blockIdx.x * cols + r * 512 + c0 + t;
            float x = c0 + t < m ? a[at] : 0;
            for (int d = 1; d < 8; d *= 2) {
                float y = __shfl_up_sync(255, x, d);
                if (t >= d)
                    x += y;
            }
            if (c0 + t < m)
                out[at] = carry + x;
            carry += __shfl_sync(255, x, 7);
        }
    }
}
