/* fail: out[128] was never written */
/* Takes a multiple of 64 to be a multiple of 128, and skips the rest. */
__global__ void blocks_kernel(const float *a, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < (n % 64 == 0 ? n / 128 * 128 : n))
        out[i] = a[i] + 10;
}
