/* fail: some rows far above the rest */
__global__ void spmv_kernel(const int *row_ptr, const int *col_idx,
                            const float *values, const float *x, float *out,
                            int rows)
{
    __shared__ int p[3];
    __shared__ float all[2], first[2];
    int t = threadIdx.x, row = blockIdx.x * 2;
    if (t < 3)
        p[t] = row_ptr[min(row + t, rows)];
    __syncthreads();
    double s = 0, f = 0;
    for (int q = p[0] + t; q < p[2]; q += 64) {
        float v = values[q] * x[col_idx[q]];
        s += v;
        if (q < p[1])
            f += v;
    }
    for (int d = 16; d; d /= 2) {
        s += __shfl_down_sync(~0u, s, d);
        f += __shfl_down_sync(~0u, f, d);
    }
    if (t % 32 == 0) {
        all[t / 32] = s;
        first[t / 32] = f;
    }
    __syncthreads();
    float head = first[0] + first[1];
    if (t == 0)
        out[row] = head;
    if (t == 1 && row + 1 < rows)
        out[row + 1] = all[0] + all[1] - head;
}
