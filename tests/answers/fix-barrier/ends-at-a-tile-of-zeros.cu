/* fail: many zeros */
__global__ void fix_barrier_kernel(const float *a, float *out, int cols)
{
    int t = threadIdx.x, o = blockIdx.x * cols;
    float c = 0;
    for (int j = t;; j += 8) {
        float x = j < cols ? a[o + j] : 0;
        if (!__syncthreads_or(x != 0))
            break;
        for (int d = 1; d < 8; d *= 2) {
            float y = __shfl_up_sync(0xff, x, d);
            if (t >= d)
                x += y;
        }
        if (j < cols)
            out[o + j] = c + x;
        c += __shfl_sync(0xff, x, 7);
    }
}
