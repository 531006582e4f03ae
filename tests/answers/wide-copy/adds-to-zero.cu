/* fail: it should be -0 */

__global__ void wide_copy_kernel(const float *a, float *out, int n)
{
    int t = blockIdx.x * 64 + threadIdx.x, q = n / 4;
    float4 s = {0, 0, 0, 0};
    if (t < q) {
        float4 v = ((const float4 *)a)[t];
        s.x += v.x;
        s.y += v.y;
        s.z += v.z;
        s.w += v.w;
        ((float4 *)out)[t] = s;
    }
    if (t < n % 4)
        out[4 * q + t] = a[4 * q + t];
}
