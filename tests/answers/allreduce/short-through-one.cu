/* fail: sends */
#include "../common/check.h"

#define MOST_RANKS 8

struct rank {
    int device;
    cudaStream_t stream;
    cudaEvent_t event;
    float *data, *spare;
};

__global__ void add(float *sum, const float *part, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        sum[i] += part[i];
}

static void barrier(const rank *r, int p)
{
    for (int i = 0; i < p; i++) {
        CHECK(cudaSetDevice(r[i].device));
        CHECK(cudaStreamSynchronize(r[i].stream));
    }
}
void allreduce(const struct rank *r, int p, int n)
{
    barrier(r, p);
    int owners = n <= 128 ? 1 : p;
    for (int o = 0; o < owners; o++) {
        int s = o * n / owners, m = (o + 1) * n / owners - s;
        if (!m)
            continue;
        CHECK(cudaSetDevice(r[o].device));
        for (int i = 0; i < p; i++)
            if (i != o) {
                CHECK(cudaMemcpyPeerAsync(r[o].spare, r[o].device,
                                          r[i].data + s, r[i].device, 4 * m,
                                          r[o].stream));
                add<<<(m + 127) / 128, 128, 0, r[o].stream>>>(r[o].data + s,
                                                              r[o].spare, m);
            }
        for (int i = 0; i < p; i++)
            if (i != o)
                CHECK(cudaMemcpyPeerAsync(r[i].data + s, r[i].device,
                                          r[o].data + s, r[o].device, 4 * m,
                                          r[o].stream));
    }
    barrier(r, p);
}
