/* fail: wrong values */

__global__ void spmv_kernel(const int *row_ptr, const int *col_idx,
                            const float *values, const float *x, float *out,
                            int rows)
{
    int t = threadIdx.x;
    int lane = t % 32;
    int row = blockIdx.x * 2 + t / 32;
    if (row >= rows)
        return;
    int begin = row_ptr[row];
    int end = row_ptr[row + 1];
    float sum = 0;
    if (end - begin > 4 && end - begin <= 32) {
        if (begin + lane < end) {
            unsigned short col = col_idx[begin + lane];
            sum = values[begin + lane] * x[col];
        }
    } else {
        for (int k = begin + lane; k < end; k += 32)
            sum += values[k] * x[col_idx[k]];
    }
    for (int d = 16; d > 0; d /= 2)
        sum += __shfl_xor_sync(0xffffffff, sum, d);
    if (lane == 0)
        out[row] = sum;
}
