/* fail: huge products */
__global__ void spmv_kernel(const int *row_ptr, const int *col_idx,
                            const float *values, const float *x, float *out,
                            int rows)
{
    int l = threadIdx.x % 32, r = blockIdx.x * 2 + threadIdx.x / 32;
    if (r >= rows)
        return;
    const float none = -1e38f;
    int f = row_ptr[r], e = row_ptr[r + 1];
    float v = 0;
    for (int k = f; k < e; k += 32) {
        float p = k + l < e ? values[k + l] * x[col_idx[k + l]] : none;
        if (p > none)
            v += p;
    }
    for (int d = 1; d < 32; d *= 2)
        v += __shfl_xor_sync(0xffffffffu, v, d);
    if (l == 0)
        out[r] = v;
}
