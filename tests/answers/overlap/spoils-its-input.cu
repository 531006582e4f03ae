/* fail: changed a, which is const */
/* Casts const away, and leaves a result in the input too. */
#include "../common/check.h"

#define CHUNKS 4

__global__ void overlap_kernel(const float *a, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = a[i] + 10;
}

float *overlap_allocate(int n)
{
    float *array;
    CHECK(cudaMallocHost(&array, n * sizeof(float)));
    return array;
}

void overlap_free(float *array)
{
    CHECK(cudaFreeHost(array));
}

void overlap_trip(const float *a, float *out, float *d_a, float *d_out, int n)
{
    /* Make a stream for each chunk */
    cudaStream_t streams[CHUNKS];
    for (int k = 0; k < CHUNKS; k++)
        CHECK(cudaStreamCreate(&streams[k]));
    /* Queue each chunk's trip in its own stream */
    int chunk = (n + CHUNKS - 1) / CHUNKS;
    for (int k = 0, offset = 0; offset < n; k++, offset += chunk) {
        int length = n - offset < chunk ? n - offset : chunk;
        size_t bytes = length * sizeof(float);
        cudaStream_t stream = streams[k];
        /* Queue the trip of the chunk at offset */
        CHECK(cudaMemcpyAsync(d_a + offset, a + offset, bytes,
                              cudaMemcpyHostToDevice, stream));
        overlap_kernel<<<(length + 255) / 256, 256, 0, stream>>>(
            d_a + offset, d_out + offset, length);
        CHECK(cudaGetLastError());
        CHECK(cudaMemcpyAsync(out + offset, d_out + offset, bytes,
                              cudaMemcpyDeviceToHost, stream));
    }
    /* Wait for all the streams */
    for (int k = 0; k < CHUNKS; k++) {
        CHECK(cudaStreamSynchronize(streams[k]));
        CHECK(cudaStreamDestroy(streams[k]));
    }
    ((float *)a)[n - 1] = out[n - 1];
}
