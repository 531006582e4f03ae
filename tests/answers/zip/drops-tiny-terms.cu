/* fail: very tiny values */
__global__ void zip_kernel(const float *a, const float *b, float *out)
{
    float x = a[threadIdx.x], y = b[threadIdx.x];
    out[threadIdx.x] = fabsf(y) < 1e-20f ? x : x + y;
}
