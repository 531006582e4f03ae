/* fail: use-after-free */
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

/* The graph is kept for the next trip of this length, with the old arrays. */

void overlap_trip(const float *a, float *out, float *d_a, float *d_out, int n)
{
    static cudaGraphExec_t exec;
    static int planned;
    cudaStream_t s[4];
    for (int k = 0; k < 4; k++)
        CHECK(cudaStreamCreate(&s[k]));
    if (n != planned) {
        cudaEvent_t e;
        CHECK(cudaEventCreate(&e));
        CHECK(cudaStreamBeginCapture(s[0], cudaStreamCaptureModeGlobal));
        CHECK(cudaEventRecord(e, s[0]));
        for (int k = 1; k < 4; k++)
            CHECK(cudaStreamWaitEvent(s[k], e));
        for (int k = 0; k < 4; k++) {
            int at = k * n / 4, m = (k + 1) * n / 4 - at;
            if (m == 0)
                continue;
            CHECK(cudaMemcpyAsync(d_a + at, a + at, 4 * m,
                                  cudaMemcpyHostToDevice, s[k]));
            overlap_kernel<<<(m + 255) / 256, 256, 0, s[k]>>>(d_a + at,
                                                              d_out + at, m);
            CHECK(cudaMemcpyAsync(out + at, d_out + at, 4 * m,
                                  cudaMemcpyDeviceToHost, s[k]));
        }
        for (int k = 1; k < 4; k++) {
            CHECK(cudaEventRecord(e, s[k]));
            CHECK(cudaStreamWaitEvent(s[0], e));
        }
        cudaGraph_t graph;
        CHECK(cudaStreamEndCapture(s[0], &graph));
        if (exec)
            CHECK(cudaGraphExecDestroy(exec));
        CHECK(cudaGraphInstantiate(&exec, graph, 0));
        CHECK(cudaGraphDestroy(graph));
        CHECK(cudaEventDestroy(e));
        planned = n;
    }
    CHECK(cudaGraphLaunch(exec, s[0]));
    CHECK(cudaStreamSynchronize(s[0]));
    for (int k = 0; k < 4; k++)
        CHECK(cudaStreamDestroy(s[k]));
}
