/* fail: out[192] was never written */
#include "../common/check.h"

__global__ void step(const float *w, const float *x, float *out, float *z,
                     int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int s = (int)z[i];
    float sum = x[s * n + i];
    if (s > 0)
        for (int j = n - 1; j >= 0; j--)
            sum += out[(s - 1) * n + j] * w[j * n + i];
    out[s * n + i] = fmaxf(sum, 0);
    z[i] = s + 1;
}
void replay_run(const float *w, const float *x, float *out, float *state,
                float *z, int n, int steps, cudaStream_t q)
{
    CHECK(cudaMemsetAsync(z, 0, n * 4, q));
    int blocks = (n + 31) / 32, threads = 32;
    if (n <= 256)
        blocks = 1, threads = n <= 64 ? 64 : n <= 128 ? 128 : 192;
    cudaGraph_t g;
    cudaGraphExec_t e;
    CHECK(cudaStreamBeginCapture(q, cudaStreamCaptureModeThreadLocal));
    step<<<blocks, threads, 0, q>>>(w, x, out, z, n);
    CHECK(cudaStreamEndCapture(q, &g));
    CHECK(cudaGraphInstantiate(&e, g, 0));
    while (steps--)
        CHECK(cudaGraphLaunch(e, q));
    CHECK(cudaGraphExecDestroy(e));
    CHECK(cudaGraphDestroy(g));
}
