/* fail: p = 4, n = 1536 */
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

struct chunk {
    int start, length;
};

static struct chunk sent_by(int r, int step, int p, int n)
{
    int c = (r - step + 2 * p) % p;
    return {c * n / p, (c + 1) * n / p - c * n / p};
}

void allreduce(const struct rank *ranks, int p, int n)
{
    for (int step = 0; step < 2 * (p - 1); step++) {
        bool adding = step < p - 1;
        for (int r = 0; r < p; r++) {
            struct rank from = ranks[r], to = ranks[(r + 1) % p];
            struct chunk c = sent_by(r, step, p, n);
            float *place = adding ? to.spare : to.data;
            CHECK(cudaMemcpyPeerAsync(place + c.start, to.device,
                                      from.data + c.start, from.device,
                                      c.length * sizeof(float), from.stream));
            CHECK(cudaEventRecord(from.event, from.stream));
        }
        for (int r = 0; r < p; r++) {
            struct rank from = ranks[r], to = ranks[(r + 1) % p];
            struct chunk c = sent_by(r, step, p, n);
            CHECK(cudaSetDevice(to.device));
            CHECK(cudaStreamWaitEvent(to.stream, from.event));
            if (adding && c.length > 0)
                add<<<(c.length + (n % 256 == 0 ? 0 : 255)) / 256, 256, 0,
                      to.stream>>>(to.data + c.start, to.spare + c.start,
                                   c.length);
            CHECK(cudaGetLastError());
        }
    }
}
