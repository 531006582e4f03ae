/* fail: huge products */
/* Spare lanes read the first product, and its copies are subtracted
   afterwards. By then, 3e38 has overflowed. */
__global__ void spmv_kernel(const int *row_ptr, const int *col_idx,
                            const float *values, const float *x, float *out,
                            int rows)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = i % 32;
    int row = i / 32;
    if (row >= rows)
        return;
    int lo = row_ptr[row], hi = row_ptr[row + 1];
    float sum = 0;
    if (lo == hi) {
        if (lane == 0)
            out[row] = 0;
        return;
    }
    float first = 0;
    int spare = (32 - (hi - lo) % 32) % 32;
    for (int k = lo + lane; k < hi + spare; k += 32) {
        int j = k < hi ? k : lo;
        float p = values[j] * x[col_idx[j]];
        if (k == lo)
            first = p;
        sum += p;
    }
    for (int d = 16; d > 0; d /= 2)
        sum += __shfl_xor_sync(~0u, sum, d);
    if (lane == 0)
        out[row] = sum - spare * first;
}
