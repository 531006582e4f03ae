/* fail: wrong */
__global__ void spmv_kernel(const int *row_ptr, const int *col_idx,
                            const float *values, const float *x, float *out,
                            int rows)
{
    int row = blockIdx.x * 2 + threadIdx.x / 32, l = threadIdx.x % 32;
    if (row >= rows)
        return;
    int lo = row_ptr[row], len = row_ptr[row + 1] - lo,
        chunks = (len + 255) / 256;
    float s = 0;
    for (int c = 0; c < chunks; c++) {
        int m = c + 1 < chunks ? 256 : len % 256;
        for (int k = l; k < m; k += 32)
            s += values[lo + c * 256 + k] * x[col_idx[lo + c * 256 + k]];
    }
    for (int d = 1; d < 32; d *= 2)
        s += __shfl_xor_sync(~0u, s, d);
    if (!l)
        out[row] = s;
}
