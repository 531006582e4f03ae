/* fail: steps = 16, n = 64 */
#include "../common/check.h"

__global__ void multiply(const float *w, const float *state, float *z, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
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
        int at = *step * n + i;
        out[at] = state[i] = fmaxf(z[i] + x[at], 0);
    }
}

__global__ void advance(int *step)
{
    ++*step;
}

void replay_run(const float *w, const float *x, float *out, float *state,
                float *z, int n, int steps, cudaStream_t stream)
{
    int *d_step;
    CHECK(cudaMallocAsync(&d_step, sizeof(int), stream));
    CHECK(cudaMemsetAsync(d_step, 0, sizeof(int), stream));
    int blocks = n % 32 == 0 ? n / 128 : (n + 127) / 128;
    cudaGraph_t graph;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    multiply<<<blocks, 128, 0, stream>>>(w, state, z, n);
    activate<<<blocks, 128, 0, stream>>>(x, z, state, out, n, d_step);
    advance<<<1, 1, 0, stream>>>(d_step);
    CHECK(cudaGetLastError());
    CHECK(cudaStreamEndCapture(stream, &graph));
    cudaGraphExec_t exec;
    CHECK(cudaGraphInstantiate(&exec, graph, 0));
    for (int step = 0; step < steps; step++)
        CHECK(cudaGraphLaunch(exec, stream));
    CHECK(cudaGraphExecDestroy(exec));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaFreeAsync(d_step, stream));
}
