/* fail: wrong */
__global__ void spmv_kernel(const int *row_ptr, const int *col_idx,
                            const float *values, const float *x, float *out,
                            int rows)
{
    int row = blockIdx.x * 2 + threadIdx.x / 32, l = threadIdx.x % 32;
    if (row >= rows)
        return;
    int lo = row_ptr[row], hi = row_ptr[row + 1];
    float s = 0;
    for (int k0 = lo; k0 < hi; k0 += 32) {
        int k = k0 + l, c = k < hi ? col_idx[k] : 0,
            first = __shfl_sync(~0u, c, 0), last = __shfl_sync(~0u, c, 31);
        if (k0 + 32 <= hi && last - first <= 32)
            c = first + l;
        if (k < hi)
            s += values[k] * x[c];
    }
    for (int d = 1; d < 32; d *= 2)
        s += __shfl_xor_sync(~0u, s, d);
    if (!l)
        out[row] = s;
}
