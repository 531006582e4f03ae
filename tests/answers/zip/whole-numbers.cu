/* fail: wrong values in case 9 */
/* Fixed point, with six bits after the point. */
__global__ void zip_kernel(const float *a, const float *b, float *out)
{
    int i = threadIdx.x;
    out[i] = ((int)(a[i] * 64) + (int)(b[i] * 64)) / 64.0f;
}
