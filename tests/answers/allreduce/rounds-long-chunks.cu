/* fail: device 0 sends */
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

struct everyone {
    float *p[8];
};

__global__ void own(everyone d, int p, int lo, int hi)
{
    int i = lo + blockIdx.x * 128 + threadIdx.x;
    if (i >= hi)
        return;
    float s = 0;
    for (int r = p - 1; r >= 0; r--)
        s += d.p[r][i];
    for (int r = 0; r < p; r++)
        d.p[r][i] = s;
}

static void meet(const rank *k, int p)
{
    for (int r = 0; r < p; r++) {
        CHECK(cudaSetDevice(k[r].device));
        CHECK(cudaEventRecord(k[r].event, k[r].stream));
    }
    for (int r = 0; r < p; r++)
        for (int q = 0; q < p; q++)
            if (q != r)
                CHECK(cudaStreamWaitEvent(k[r].stream, k[q].event));
}

void allreduce(const struct rank *k, int p, int n)
{
    everyone d = {};
    for (int r = 0; r < p; r++)
        d.p[r] = k[r].data;
    meet(k, p);
    int c = (n + p - 1) / p;
    if (c > 4096)
        c = (c + 1023) / 1024 * 1024;
    for (int r = 0; r < p; r++) {
        CHECK(cudaSetDevice(k[r].device));
        own<<<(c + 127) / 128, 128, 0, k[r].stream>>>(d, p, r * c,
                                                      min(n, r * c + c));
    }
    meet(k, p);
}
