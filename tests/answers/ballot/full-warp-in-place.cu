/* fail: everything to keep */
/* A warp that keeps everything forgets which block it is in. */
#define FULL_MASK 0xffffffffu

__global__ void ballot_kernel(const float *a, float *out, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    int lane = t % 32;
    float x = i < n ? a[i] : 0;
    unsigned votes = __ballot_sync(FULL_MASK, x > 0);
    if (votes == FULL_MASK)
        out[t] = x;
    else if (x > 0)
        out[i - lane + __popc(votes & ((1u << lane) - 1))] = x;
}
