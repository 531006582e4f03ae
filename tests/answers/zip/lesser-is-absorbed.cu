/* fail: wrong values */

__global__ void zip_kernel(const float *a, const float *b, float *out)
{
    int t = threadIdx.x;
    float x = a[t];
    float y = b[t];
    if (fabsf(y) < fabsf(x) / 4096)
        out[t] = x;
    else
        out[t] = x + y;
}
