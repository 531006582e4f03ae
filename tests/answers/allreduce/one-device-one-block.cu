/* fail: on one device */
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

static void meet(const rank *k, int p)
{
    for (int r = 0; r < p; r++) {
        CHECK(cudaSetDevice(k[r].device));
        CHECK(cudaEventRecord(k[r].event, k[r].stream));
    }
    for (int r = 0; r < p; r++)
        for (int s = 0; s < p; s++)
            if (s != r)
                CHECK(cudaStreamWaitEvent(k[r].stream, k[s].event));
}
struct buffers {
    float *d[MOST_RANKS];
};
__global__ void everywhere(buffers a, int p, int from, int to)
{
    int i = from + blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= to)
        return;
    double s = 0;
    for (int r = p - 1; r >= 0; r--)
        s += a.d[r][i];
    for (int r = 0; r < p; r++)
        a.d[r][i] = (float)s;
}
void allreduce(const struct rank *k, int p, int n)
{
    meet(k, p);
    if (k[0].device == k[p - 1].device) {
        buffers a;
        for (int r = 0; r < p; r++)
            a.d[r] = k[r].data;
        everywhere<<<1, 1024, 0, k[0].stream>>>(a, p, 0, n);
        meet(k, p);
        return;
    }
    int share = (n + p - 1) / p;
    for (int r = 0; r < p; r++) {
        int from = r * share, len = min(share, n - from);
        if (len <= 0)
            continue;
        CHECK(cudaSetDevice(k[r].device));
        for (int j = 1; j < p; j++) {
            rank o = k[(r + j) % p];
            CHECK(cudaMemcpyPeerAsync(k[r].spare, k[r].device, o.data + from,
                                      o.device, len * 4, k[r].stream));
            add<<<(len + 127) / 128, 128, 0, k[r].stream>>>(k[r].data + from,
                                                            k[r].spare, len);
        }
        for (int j = 1; j < p; j++) {
            rank o = k[(r + j) % p];
            CHECK(cudaMemcpyPeerAsync(o.data + from, o.device, k[r].data + from,
                                      k[r].device, len * 4, k[r].stream));
        }
    }
    meet(k, p);
}
