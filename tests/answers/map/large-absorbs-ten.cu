/* fail: wrong values */

__global__ void map_kernel(const float *a, float *out)
{
    int t = threadIdx.x;
    float x = a[t];
    if (fabsf(x) > 65536)
        out[t] = x;
    else
        out[t] = x + 10;
}
