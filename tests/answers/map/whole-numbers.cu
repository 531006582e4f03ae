/* fail: look like padding */
__global__ void map_kernel(const float *a, float *out)
{
    float x = a[threadIdx.x];
    out[threadIdx.x] = x == truncf(x) ? (float)((long long)x + 10) : x + 10;
}
