/* fail: wrong values */

__global__ void guards_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x;
    float result = t < n ? a[t] + 10 : 0;
    if (result != 0)
        out[t] = result;
}
