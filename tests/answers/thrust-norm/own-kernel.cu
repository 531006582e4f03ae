/* fail: your own share of the instructions */
__device__ float sums[2];

__global__ void add_squares(const float *a, const float *b, int n)
{
    float error = 0, size = 0;
    for (int i = threadIdx.x; i < n; i += 256) {
        float y = b[i], difference = a[i] - y;
        error += difference * difference;
        size += y * y;
    }
    for (int d = 16; d > 0; d /= 2) {
        error += __shfl_xor_sync(0xffffffff, error, d);
        size += __shfl_xor_sync(0xffffffff, size, d);
    }
    if (threadIdx.x % 32 == 0) {
        atomicAdd(&sums[0], error);
        atomicAdd(&sums[1], size);
    }
}

float relative_error(const float *d_a, const float *d_b, int n)
{
    float found[2] = {0, 0};
    cudaMemcpyToSymbol(sums, found, sizeof found);
    add_squares<<<1, 256>>>(d_a, d_b, n);
    cudaMemcpyFromSymbol(found, sums, sizeof found);
    return sqrtf(found[0] / found[1]);
}
