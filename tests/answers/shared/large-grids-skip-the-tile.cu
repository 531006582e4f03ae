/* fail: more results are written than are read from shared memory */

__global__ void shared_kernel(const float *a, float *out, int n)
{
    __shared__ float s[4];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (i >= n)
        return;
    float x = a[i];
    s[t] = x;
    out[i] = (gridDim.x > 32 ? x : s[t]) + 10;
}
