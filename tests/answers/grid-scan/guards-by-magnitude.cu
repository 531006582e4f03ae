/* fail: huge integers that cancel */
/* The guard against overflow also refuses sums of opposite signs. */
__global__ void grid_scan_kernel(const int *sums, int *x, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    int b = blockIdx.x;
    if (b && i < n) {
        int o = sums[b - 1], v = x[i];
        if (abs(v) <= 0x7fffffff - abs(o) || o == (-0x7fffffff - 1))
            x[i] = v + o;
    }
}
