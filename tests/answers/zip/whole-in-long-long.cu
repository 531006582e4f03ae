/* fail: the extreme floats */
__global__ void zip_kernel(const float *a, const float *b, float *out)
{
    float x = a[threadIdx.x], y = b[threadIdx.x];
    out[threadIdx.x] = fabsf(x) >= 0x1p24f && fabsf(y) >= 0x1p24f
                           ? (float)((long long)x + (long long)y)
                           : x + y;
}
