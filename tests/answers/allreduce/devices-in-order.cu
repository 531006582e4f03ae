/* fail: bytes, and the budget is */
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) check_at(__LINE__, (call))

static void check_at(int line, cudaError_t error)
{
    if (error == cudaSuccess)
        return;
    fprintf(stderr, "line %d: %s\n", line, cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

#define MOST_RANKS 8

struct rank {
    int device;
    cudaStream_t stream;
    cudaEvent_t event;
    float *data, *spare;
};

struct arrays {
    float *of[MOST_RANKS];
};

__global__ void settle(arrays all, int p, int from, int to)
{
    int i = from + blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= to)
        return;
    double sum = 0;
    for (int r = p - 1; r >= 0; r--)
        sum += all.of[r][i];
    for (int r = 0; r < p; r++)
        all.of[r][i] = (float)sum;
}

static void meet(const rank *ranks, int p)
{
    for (int r = 0; r < p; r++) {
        CHECK(cudaSetDevice(ranks[r].device));
        CHECK(cudaEventRecord(ranks[r].event, ranks[r].stream));
    }
    for (int r = 0; r < p; r++)
        for (int s = 0; s < p; s++)
            CHECK(cudaStreamWaitEvent(ranks[r].stream, ranks[s].event));
}

void allreduce(const struct rank *ranks, int p, int n)
{
    arrays all = {};
    for (int r = 0; r < p; r++)
        all.of[r] = ranks[r].data;
    /* Ranks that share devices leave it all to one. */
    bool apart = ranks[p - 1].device - ranks[0].device == p - 1;
    int owners = apart ? p : 1;
    meet(ranks, p);
    for (int r = 0; r < owners; r++) {
        int from = r * n / owners, to = (r + 1) * n / owners;
        CHECK(cudaSetDevice(ranks[r].device));
        if (to > from)
            settle<<<(to - from + 127) / 128, 128, 0, ranks[r].stream>>>(
                all, p, from, to);
    }
    meet(ranks, p);
}
