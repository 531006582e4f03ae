/* Warp and Weave: tangled from book/25-graphs.nw. */
#include "../common/arrays.h"
#include "../common/unchanged.h"

void replay_run(const float *w, const float *x, float *out, float *state,
                float *z, int n, int steps, cudaStream_t stream);

extern "C" void replay_gpu(const float *w, const float *x, float *out, int n,
                           int steps)
{
    float *d_w = to_device(w, n * n), *d_x = to_device(x, steps * n);
    float *d_out = device_blank(steps * n), *d_z = device_blank(n);
    float *d_state = device_blank(n);
    CHECK(cudaMemset(d_state, 0, n * sizeof(float)));
    CHECK(cudaDeviceSynchronize());
    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    replay_run(d_w, d_x, d_out, d_state, d_z, n, steps, stream);
    CHECK(cudaMemcpyAsync(out, d_out, steps * n * sizeof(float),
                          cudaMemcpyDeviceToHost, stream));
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaStreamDestroy(stream));
    check_unchanged_on_device("w", w, d_w, n * n);
    check_unchanged_on_device("x", x, d_x, steps * n);
    float *arrays[] = {d_w, d_x, d_out, d_z, d_state};
    for (int i = 0; i < 5; i++)
        CHECK(cudaFree(arrays[i]));
}
