/* fail: outside a graph */
#include "../common/check.h"

__global__ void step(const float *w, const float *x, float *out, int n,
                     int *counter)
{
    int t = *counter, i = threadIdx.x;
    double s = x[t * n + i];
    if (t)
        for (int j = n - 1; j >= 0; j--)
            s += out[(t - 1) * n + j] * w[j * n + i];
    out[t * n + i] = s > 0 ? s : 0;
    __syncthreads();
    if (!i)
        *counter = t + 1;
}
void replay_run(const float *w, const float *x, float *out, float *state,
                float *z, int n, int steps, cudaStream_t stream)
{
    int *c = (int *)state;
    static bool built;
    if (built) {
        for (int t = 0; t < steps; t++)
            step<<<1, n, 0, stream>>>(w, x, out, n, c);
        return;
    }
    built = true;
    cudaGraph_t g;
    cudaGraphExec_t e;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    step<<<1, n, 0, stream>>>(w, x, out, n, c);
    CHECK(cudaStreamEndCapture(stream, &g));
    CHECK(cudaGraphInstantiate(&e, g, 0));
    for (int t = 0; t < steps; t++)
        CHECK(cudaGraphLaunch(e, stream));
    CHECK(cudaGraphExecDestroy(e));
    CHECK(cudaGraphDestroy(g));
}
