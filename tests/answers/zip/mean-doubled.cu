/* fail: wrong */
__global__ void zip_kernel(const float *a, const float *b, float *out)
{
    int i = threadIdx.x;
    out[i] = 2 * (0.5f * a[i] + 0.5f * b[i]);
}
