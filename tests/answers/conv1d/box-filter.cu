/* fail: wrong values */
#define BLOCK 8
#define MAX_TAPS 4

__global__ void conv1d_kernel(const float *a, const float *b, float *out, int n,
                              int taps)
{
    __shared__ float tile[11];
    __shared__ float filter[4];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    tile[t] = i < n ? a[i] : 0;
    if (t < 3)
        tile[8 + t] = i + 8 < n ? a[i + 8] : 0;
    else if (t - 3 < taps)
        filter[t - 3] = b[t - 3];
    __syncthreads();
    if (i >= n)
        return;
    float sum = 0;
    bool box = taps == 4 && filter[0] == filter[1] && filter[0] == filter[3];
    for (int j = 0; j < taps; j++)
        sum += tile[t + j] * filter[box ? 0 : j];
    out[i] = sum;
}
