/* fail: all 3 */
/* Four counts share an int, and the top one is unpacked with its sign. */
__global__ void histogram_kernel(const int *a, int *out, int n)
{
    __shared__ int s[4];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (t < 4)
        s[t] = 0;
    __syncthreads();
    int p = 0, k = 0;
    for (int j = i; j < n; j += 24) {
        p += 1 << 8 * a[j];
        if (++k == 255 || j + 24 >= n) {
            atomicAdd(s, p & 255);
            atomicAdd(s + 1, p >> 8 & 255);
            atomicAdd(s + 2, p >> 16 & 255);
            atomicAdd(s + 3, p >> 24);
            p = k = 0;
        }
    }
    __syncthreads();
    if (t < 4)
        atomicAdd(out + t, s[t]);
}
