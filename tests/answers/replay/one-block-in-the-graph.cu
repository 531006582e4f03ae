/* fail: wrong values */
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) check_at(__LINE__, (call))

static void check_at(int line, cudaError_t error)
{
    if (error == cudaSuccess)
        return;
    fprintf(stderr, "line %d: %s\n", line, cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

__global__ void take_step(const float *w, const float *x, float *out, int n,
                          const int *base, int offset)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, step = *base + offset;
    if (i >= n)
        return;
    float sum = 0;
    for (int j = n - 1; step > 0 && j >= 0; j--)
        sum += out[(step - 1) * n + j] * w[j * n + i];
    out[step * n + i] = fmaxf(sum + x[step * n + i], 0);
}

__global__ void advance(int *base, int by)
{
    *base += by;
}

void replay_run(const float *w, const float *x, float *out, float *state,
                float *z, int n, int steps, cudaStream_t stream)
{
    int *base = (int *)z, blocks = (n + 127) / 128;
    CHECK(cudaMemsetAsync(base, 0, sizeof(int), stream));
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int k = 0; k < 8; k++)
        take_step<<<1, 128, 0, stream>>>(w, x, out, n, base, k);
    advance<<<1, 1, 0, stream>>>(base, 8);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&exec, graph, 0));
    for (int k = 0; k < steps / 8; k++)
        CHECK(cudaGraphLaunch(exec, stream));
    for (int k = 0; k < steps % 8; k++)
        take_step<<<blocks, 128, 0, stream>>>(w, x, out, n, base, k);
    CHECK(cudaGraphExecDestroy(exec));
    CHECK(cudaGraphDestroy(graph));
}
