/* Warp and Weave: tangled from book/25-graphs.nw. */
#include <string.h>

#include "../common/check.h"
#include "../common/unchanged.h"

#define MOST_RANKS 8

struct rank {
    int device;
    cudaStream_t stream;
    cudaEvent_t event;
    float *data, *spare;
};

void allreduce(const struct rank *ranks, int p, int n);

static int connect_devices(void)
{
    int devices;
    CHECK(cudaGetDeviceCount(&devices));
    devices = min(devices, MOST_RANKS);
    for (int device = 0; device < devices; device++) {
        CHECK(cudaSetDevice(device));
        /* Let this device reach every peer that it can */
        for (int peer = 0; peer < devices; peer++) {
            int can = 0;
            if (peer != device)
                CHECK(cudaDeviceCanAccessPeer(&can, device, peer));
            if (can)
                CHECK(cudaDeviceEnablePeerAccess(peer, 0));
        }
    }
    return devices;
}

static struct rank new_rank(int device, int n)
{
    struct rank rank;
    rank.device = device;
    CHECK(cudaSetDevice(device));
    CHECK(cudaStreamCreate(&rank.stream));
    CHECK(cudaEventCreateWithFlags(&rank.event, cudaEventDisableTiming));
    CHECK(cudaMalloc(&rank.data, n * sizeof(float)));
    CHECK(cudaMalloc(&rank.spare, n * sizeof(float)));
    return rank;
}

static void free_rank(struct rank rank)
{
    CHECK(cudaSetDevice(rank.device));
    CHECK(cudaStreamDestroy(rank.stream));
    CHECK(cudaEventDestroy(rank.event));
    CHECK(cudaFree(rank.data));
    CHECK(cudaFree(rank.spare));
}

extern "C" void allreduce_gpu(const float *a, float *out, int p, int n)
{
    static int devices = connect_devices();
    size_t bytes = n * sizeof(float);
    float *pinned;
    CHECK(cudaHostAlloc(&pinned, p * bytes, cudaHostAllocPortable));
    memcpy(pinned, a, p * bytes);
    /* Make the ranks, and queue their inputs */
    struct rank ranks[MOST_RANKS];
    for (int r = 0; r < p; r++) {
        ranks[r] = new_rank((r * min(p, devices) / p + n) % devices, n);
        CHECK(cudaMemcpyAsync(ranks[r].data, pinned + r * n, bytes,
                              cudaMemcpyHostToDevice, ranks[r].stream));
    }
    struct rank given[MOST_RANKS];
    memcpy(given, ranks, p * sizeof *ranks);
    allreduce(ranks, p, n);
    check_unchanged("ranks", given, ranks, p * sizeof *ranks);
    /* Read and overwrite each rank's data, in its stream */
    for (int r = 0; r < p; r++) {
        CHECK(cudaSetDevice(ranks[r].device));
        CHECK(cudaMemcpyAsync(pinned + r * n, ranks[r].data, bytes,
                              cudaMemcpyDeviceToHost, ranks[r].stream));
        CHECK(cudaMemsetAsync(ranks[r].data, 0, bytes, ranks[r].stream));
    }
    for (int r = 0; r < p; r++)
        CHECK(cudaStreamSynchronize(ranks[r].stream));
    memcpy(out, pinned, p * bytes);
    for (int r = 0; r < p; r++)
        free_rank(ranks[r]);
    CHECK(cudaFreeHost(pinned));
}
