/* fail: many zeros */
__global__ void spmv_kernel(const int *row_ptr, const int *col_idx,
                            const float *values, const float *x, float *out,
                            int rows)
{
    int l = threadIdx.x & 31, r = blockIdx.x * 2 + threadIdx.x / 32;
    if (r >= rows)
        return;
    int k = row_ptr[r] + l, e = row_ptr[r + 1];
    float s = 0, p;
    do {
        p = k < e ? values[k] * x[col_idx[k]] : 0;
        s += p;
        k += 32;
    } while (__any_sync(0xffffffff, p != 0));
    for (int d = 16; d; d /= 2)
        s += __shfl_down_sync(0xffffffff, s, d);
    if (!l)
        out[r] = s;
}
