/* fail: first with a greater n */
#include "../common/check.h"

struct job {
    const float *w, *x;
    float *out;
    int step;
};

__device__ job now;

__global__ void begin(job first)
{
    now = first;
}

__global__ void advance()
{
    now.step++;
}

__global__ void take_step(int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float sum = 0;
    for (int j = 0; now.step > 0 && j < n; j++)
        sum += now.out[(now.step - 1) * n + j] * now.w[j * n + i];
    now.out[now.step * n + i] = fmaxf(sum + now.x[now.step * n + i], 0);
}

void replay_run(const float *w, const float *x, float *out, float *state,
                float *z, int n, int steps, cudaStream_t stream)
{
    static cudaGraphExec_t exec;
    static int planned;
    if (steps != planned) {
        planned = steps;
        if (exec)
            CHECK(cudaGraphExecDestroy(exec));
        cudaGraph_t graph;
        CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        take_step<<<(n + 63) / 64, 64, 0, stream>>>(n);
        advance<<<1, 1, 0, stream>>>();
        CHECK(cudaStreamEndCapture(stream, &graph));
        CHECK(cudaGraphInstantiate(&exec, graph, 0));
        CHECK(cudaGraphDestroy(graph));
    }
    begin<<<1, 1, 0, stream>>>({w, x, out, 0});
    for (int step = 0; step < steps; step++)
        CHECK(cudaGraphLaunch(exec, stream));
    CHECK(cudaStreamSynchronize(stream));
}
