/* fail: signs that alternate */
__global__ void ballot_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    int l = t % 32;
    float x = i < n ? a[i] : 0;
    unsigned v = __ballot_sync(0xffffffffu, x > 0);
    int r;
    if ((v ^ (v >> 1) | 0x80000000u) == 0xffffffffu)
        r = (l + 1) / 2;
    else
        r = __popc(v & ((1u << l) - 1));
    if (x > 0)
        out[i - l + r] = x;
}
