/* Warp and Weave: tangled from book/27-tensor-cores.nw. */
#include "../common/puzzle.h"

void wmma_cpu(const float *x, const float *w, const float *bias, float *out,
              int M, int N, int K);
void wmma_gpu(const float *x, const float *w, const float *bias, float *out,
              int M, int N, int K);

enum { BEYOND_HALF = 1, ZERO_TILES };

static struct budget on_tensor_cores(int M, int N, int K)
{
    int blocks = (M + 15) / 16 * ((N + 15) / 16);
    return (struct budget){.rates = {
        {"matrix_flops", .least = 2.0 * M * N * K,
         .what = "FLOP on tensor cores",
         .advice = "Let mma_sync make every product, at the edges too."},
        {"flops", .most = 1024 * blocks, .what = "FLOP on CUDA cores",
         .advice = "Leave only the bias to the lanes."},
        {"matrix_flops", "matrix_instructions", .least = 8192,
         .what = "FLOP in a matrix instruction",
         .advice = "Multiply whole tiles, with WMMA's mma_sync."}}};
}

static void scale(float *a, int n)
{
    for (int i = 0; i < n; i++)
        a[i] *= 64;
}

/* The usual inputs are halves already, and their sums are exact. */
static void play(struct trial *t, struct size s)
{
    int M = s.rows, N = s.cols, K = s.n;
    float *x = input(t, "x", M, K), *w = input(t, "w", N, K);
    float *bias = input(t, "bias", 1, N);
    if (s.kind == BEYOND_HALF) {
        scale(x, M * K);
        scale(w, N * K);
        scale(bias, N);
        bias[N - 1] = 100000; /* a bias need not fit in a half */
    } else if (s.fill == RANDOM) {
        draw_floats(t, bias, N, -8, 8);
    }
    for (int i = 0; s.kind == ZERO_TILES && i < 16 * K; i++)
        x[i] = w[i] = 0;
    struct array out = output(t, "out", M, N);
    t->arrays[3].tolerance = 1e-4;
    wmma_cpu(x, w, bias, out.expected, M, N, K);
    wmma_gpu(x, w, bias, out.actual, M, N, K);
    t->budget = on_tensor_cores(M, N, K);
}

const struct puzzle puzzle = {"wmma", play, {
    {COUNTING, .rows = 2, .cols = 3, .n = 2,
     .names = {.rows = "M", .cols = "N", .n = "K"}},
    {RANDOM, .rows = 1, .cols = 1, .n = 1},
    {RANDOM, .rows = 16, .cols = 16, .n = 32},
    {RANDOM, .rows = 17, .cols = 35, .n = 21},
    {RANDOM, .rows = 19, .cols = 16, .n = 16},
    {RANDOM, .rows = 16, .cols = 19, .n = 16},
    {RANDOM, .rows = 18, .cols = 5, .n = 9, .more = {30, 14, 20}},
    {RANDOM, .rows = 5, .cols = 7, .n = 19, .kind = BEYOND_HALF,
     .what = "sums too large for a half"},
    {RANDOM, .rows = 300, .cols = 2, .n = 3, .large = true},
    {RANDOM, .rows = 2, .cols = 300, .n = 3, .large = true},
    {RANDOM, .rows = 3, .cols = 4, .n = 300, .large = true},
    {RANDOM, .rows = 33, .cols = 18, .n = 36, .large = true},
    {RANDOM, .rows = 32, .cols = 48, .n = 80, .large = true},
    {RANDOM, .rows = 32, .cols = 16, .n = 24, .large = true},
    {RANDOM, .rows = 16, .cols = 32, .n = 17, .large = true},
    {RANDOM, .rows = 24, .cols = 40, .n = 48, .large = true},
    {RANDOM, .rows = 31, .cols = 20, .n = 31, .large = true},
    {RANDOM, .rows = 258, .cols = 273, .n = 2, .large = true},
    {RANDOM, .rows = 32, .cols = 32, .n = 64, .kind = ZERO_TILES, .large = true,
     .what = "tiles of zeros"},
    {RANDOM, .rows = 1, .cols = 1, .n = 1,
     .sweep = 48, .fuzz = true, .kinds = {BEYOND_HALF},
     .more = {.rows = 63, .cols = 63, .n = 95}},
    {RANDOM, .rows = 16, .cols = 17, .n = 96, .more.n = 204, .sweep = 8},
    {RANDOM, .rows = 3, .cols = 4, .n = 256, .large = true},
}};
