/* fail: wrong-device */
struct rank {
    int device;
    cudaStream_t stream;
    cudaEvent_t event;
    float *data, *spare;
};

__global__ void add(float *sum, const float *part, int n)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        sum[i] += part[i];
}

static void wait_for_all(const rank *ranks, int p)
{
    for (int r = 0; r < p; r++)
        cudaStreamSynchronize(ranks[r].stream);
}

/* Adds a part of one rank's data to another's, or copies it there. */
static void fetch(rank to, rank from, int start, int n, bool adding)
{
    cudaSetDevice(to.device);
    cudaMemcpyAsync(adding ? to.spare : to.data + start, from.data + start,
                    4 * n, cudaMemcpyDefault, to.stream);
    if (adding)
        add<<<1, 128, 0, to.stream>>>(to.data + start, to.spare, n);
}

void allreduce(const rank *ranks, int p, int n)
{
    for (int step = 0; step < 2 * p - 2; step++) {
        wait_for_all(ranks, p);
        for (int r = 0; r < p; r++) {
            rank to = ranks[r], from = ranks[(r + 1) % p];
            to.device = r;
            int c = (r + step) % p, start = c * n / p;
            int length = (c + 1) * n / p - start;
            fetch(to, from, start, length, step < p - 1);
        }
    }
    wait_for_all(ranks, p);
}
