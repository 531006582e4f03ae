/* fail: 20 kernels are launched outside */
#include "../common/check.h"

__global__ void multiply(const float *w, const float *state, float *z, int n,
                         int *step)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0)
        ++*step;
    if (i < n) {
        float sum = 0;
        for (int j = 0; j < n; j++)
            sum += state[j] * w[j * n + i];
        z[i] = sum;
    }
}

__global__ void activate(const float *x, const float *z, float *state,
                         float *out, int n, const int *step)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        int at = (*step - 1) * n + i;
        out[at] = state[i] = fmaxf(z[i] + x[at], 0);
    }
}

void replay_run(const float *w, const float *x, float *out, float *state,
                float *z, int n, int steps, cudaStream_t stream)
{
    /* Start a counter on the device */
    int *d_step;
    CHECK(cudaMallocAsync(&d_step, sizeof(int), stream));
    CHECK(cudaMemsetAsync(d_step, 0, sizeof(int), stream));
    /* Capture one step */
    int blocks = (n + 127) / 128;
    cudaGraph_t graph;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    auto one_step = [&] {
        multiply<<<blocks, 128, 0, stream>>>(w, state, z, n, d_step);
        activate<<<blocks, 128, 0, stream>>>(x, z, state, out, n, d_step);
    };
    for (int k = 0; k < 8; k++)
        one_step();
    CHECK(cudaGetLastError());
    CHECK(cudaStreamEndCapture(stream, &graph));
    /* Instantiate it, and replay it for every step */
    cudaGraphExec_t exec;
    CHECK(cudaGraphInstantiate(&exec, graph, 0));
    for (int step = 0; step < steps / 8; step++)
        CHECK(cudaGraphLaunch(exec, stream));
    for (int step = 0; step < steps % 8; step++)
        one_step();
    CHECK(cudaGraphExecDestroy(exec));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaFreeAsync(d_step, stream));
}
