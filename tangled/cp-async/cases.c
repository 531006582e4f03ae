/* Warp and Weave: tangled from book/28-pipelines.nw. */
#include "../common/corners.h"

void cp_async_cpu(const float *a, const float *b, float *out, int M, int N,
                  int K);
void cp_async_gpu(const float *a, const float *b, float *out, int M, int N,
                  int K);

static struct budget two_tiles_ahead(int M, int N, int K)
{
    return (struct budget){.rates = {
        {"bytes_in_flight", "shared_load.requests", .least = 1800,
         .what = "bytes that a warp has in flight as it reads",
         .advice = "Start the copies for two more tiles before you multiply, "
                   "and wait only for the oldest group."},
        {"global_load.bytes", .most = M * N * K, .what = "bytes read",
         .advice = "Copy each tile once, and read it in shared memory."},
        {"shared_bytes", .most = 16384, .what = "bytes of shared memory",
         .advice = "Use a few stages, in rotation."}}};
}

static void play(struct trial *t, struct size s)
{
    int M = s.rows, N = s.cols, K = s.n;
    float *a = positive_input(t, "a", M, K), *b = positive_input(t, "b", N, K);
    /* With whole numbers, a long sum is exact in any order. */
    for (int i = 0; !s.kind && i < M * K; i++)
        a[i] = floorf(a[i]);
    struct array out = output(t, "out", M, N);
    cp_async_cpu(a, b, out.expected, M, N, K);
    cp_async_gpu(a, b, out.actual, M, N, K);
    if (K >= 1024)
        t->budget = two_tiles_ahead(M, N, K);
}

const struct puzzle puzzle = {"cp-async", play, {
    {ONES, .rows = 8, .cols = 8, .n = 96,
     .names = {.rows = "M", .cols = "N", .n = "K"}},
    {RANDOM, .rows = 8, .cols = 8, .n = 32},
    {RANDOM, .rows = 16, .cols = 24, .n = 64, FINE},
    {RANDOM, .rows = 24, .cols = 8, .n = 256, .more = {.n = 96, .step = 32}},
    {RANDOM, .rows = 8, .cols = 8, .n = 1024, .large = true},
    {RANDOM, .rows = 8, .cols = 16, .n = 2048, .large = true},
    {RANDOM, .rows = 64, .cols = 64, .n = 32, .large = true},
    {RANDOM, .rows = 8, .cols = 8, .n = 128, .large = true},
    {RANDOM, .rows = 8, .cols = 8, .n = 160, .large = true},
    {RANDOM, .rows = 8, .cols = 8, .n = 192, .large = true},
    {RANDOM, .rows = 8, .cols = 8, .n = 224, .large = true},
    {RANDOM, .rows = 40, .cols = 16, .n = 1056, .large = true},
    {RANDOM, .rows = 8, .cols = 8, .n = 32, .more = {.n = 1248, .step = 32},
     .sweep = 32, .fuzz = true, .kinds = {BELOW_EIGHT}},
    {RANDOM, .rows = 8, .cols = 8, .n = 96,
     .sweep = 8, .fuzz = true, .kinds = {BELOW_EIGHT},
     .more = {.rows = 56, .cols = 56, .step = 8}},
}};
