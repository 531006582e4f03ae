/* Warp and Weave: tangled from book/18-sgemm.nw. */
#include "../common/puzzle.h"

void register_tiles_cpu(const float *a, const float *b, float *out, int N);
void register_tiles_gpu(const float *a, const float *b, float *out, int N);

static const struct budget budget = {.optimised = true, .rates = {
    {"flops", "global_load.bytes", .least = 2, .what = "FLOP a global byte",
     .advice = "Load each tile once a block, and use it for all nine of a "
               "thread's accumulators."},
    {"flops", "shared_load.bytes", .least = 0.6, .what = "FLOP a shared byte",
     .advice = "Use each number that you read from either tile in several "
               "accumulators."},
    {"flops", .most = 225000, .what = "FLOP in all",
     .advice = "Make each product only once."},
}};

enum { PRECISE = 1, BALANCED };

/* Each row and column of each 3 by 3 square adds up to zero. */
static void balance(struct trial *t, float *a, int N)
{
    for (int i = 0; i < N * N; i++)
        if (i / N % 3 == 2)
            a[i] = -a[i - N] - a[i - 2 * N];
        else if (i % N % 3 == 2)
            a[i] = -a[i - 1] - a[i - 2];
        else
            a[i] = (float)(draw_below(t, 17) - 8);
}

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", s.n, s.n), *b = input(t, "b", s.n, s.n);
    if (s.kind == BALANCED) {
        balance(t, a, s.n);
        balance(t, b, s.n);
    }
    if (s.kind == PRECISE) {
        draw_floats(t, a, s.n * s.n, 1e5f, 2e5f);
        draw_floats(t, b, s.n * s.n, 1e5f, 2e5f);
    }
    struct array out = output(t, "out", s.n, s.n);
    register_tiles_cpu(a, b, out.expected, s.n);
    register_tiles_gpu(a, b, out.actual, s.n);
    /* Where tiles overhang, products of zeros would flatter the rates. */
    if (s.n == 45)
        t->budget = budget;
}

const struct puzzle puzzle = {"register-tiles", play, {
    {COUNTING, .n = 2, .names = {.n = "N"}},
    {RANDOM, .n = 45}, {COUNTING, .n = 4},
    {RANDOM, .n = 1},   {RANDOM, .n = 10}, {RANDOM, .n = 23},
    {RANDOM, .n = 3},   {RANDOM, .n = 8},  {RANDOM, .n = 9},
    {RANDOM, .n = 11, .more.n = 20},
    {RANDOM, .n = 7, .kind = PRECISE, .what = "large numbers"},
    {RANDOM, .n = 130, .large = true},
    {RANDOM, .n = 7, MINUTE}, {ZEROS, .n = 4},
    {RANDOM, .n = 12},  {RANDOM, .n = 18},
    {RANDOM, .n = 64, .large = true},
    {RANDOM, .n = 67, .more = {.n = 12, .step = 2}, .large = true},
    {RANDOM, .n = 1, .more.n = 32,
     .sweep = 16, .fuzz = true, .kinds = {PRECISE}},
    {RANDOM, .n = 9, .more = {.n = 27, .step = 9}, .sweep = 8, .fuzz = true,
     .kinds = {PRECISE}},
    {RANDOM, .n = 18, .kind = BALANCED, .what = "tiles that add up to zero"},
}};
