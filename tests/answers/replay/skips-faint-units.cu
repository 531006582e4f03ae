/* fail: tiny values */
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
                          const int *step)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, s = *step;
    if (i >= n)
        return;
    float sum = 0;
    for (int j = 0; s > 0 && j < n; j++) {
        float unit = out[(s - 1) * n + j];
        if (unit > 1e-6f)
            sum += unit * w[j * n + i];
    }
    out[s * n + i] = fmaxf(sum + x[s * n + i], 0);
}

__global__ void count(int *step)
{
    *step += 1;
}

void replay_run(const float *w, const float *x, float *out, float *state,
                float *z, int n, int steps, cudaStream_t stream)
{
    int *step = (int *)state;
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    take_step<<<(n + 31) / 32, 32, 0, stream>>>(w, x, out, n, step);
    count<<<1, 1, 0, stream>>>(step);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&exec, graph, 0));
    for (int s = 0; s < steps; s++)
        CHECK(cudaGraphLaunch(exec, stream));
    CHECK(cudaGraphExecDestroy(exec));
    CHECK(cudaGraphDestroy(graph));
}
