/* fail: the lowest float */
__global__ void fix_barrier_kernel(const float *a, float *out, int cols)
{
    int t = threadIdx.x;
    const float none = -1e38f;
    float c = 0;
    for (int j = t; j - t < cols; j += 8) {
        float x = j < cols ? a[blockIdx.x * cols + j] : none;
        for (int u = 0; u < 8; u++) {
            float y = __shfl_sync(0xff, x, u);
            if (y > none) {
                c += y;
                if (u == t)
                    out[blockIdx.x * cols + j] = c;
            }
        }
    }
}
