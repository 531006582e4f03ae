/* fail: one value near the greatest float */
/* Spare threads read the first element, and its copies are subtracted
   afterwards. By then, 3e38 has overflowed. */
__global__ void axis_sum_kernel(const float *a, float *out, int rows, int cols)
{
    int t = threadIdx.x, row = blockIdx.y;
    float own = a[row * cols + (t < cols ? t : 0)], x = own;
    for (int d = 4; d > 0; d /= 2)
        x += __shfl_xor_sync(0xff, x, d);
    if (t == 0)
        out[row] = x - (8 - cols) * own;
}
