/* fail: wrong */
#define FULL_MASK 0xffffffffu

__global__ void ballot_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    float x = i < n ? a[i] : 0;
    unsigned m = __ballot_sync(FULL_MASK, x > 0);
    int l = t & 31;
    if (x > 0) {
        if (m == 0xffff0000u || m == 0xffffu)
            out[i] = x;
        else
            out[i - l + __popc(m & ((1u << l) - 1))] = x;
    }
}
