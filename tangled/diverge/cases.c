/* Warp and Weave: tangled from book/05-warps.nw. */
#include "../common/corners.h"

void diverge_cpu(const float *a, float *out, int n, int steps);
void diverge_gpu(const float *a, float *out, int n, int steps);

static void play(struct trial *t, struct size s)
{
    int steps = s.cols > 0 ? s.cols : 2 + s.n / 64;
    float *a = wide_input(t, "a", 1, s.n, 1);
    if (s.kind == NEAR_MAX) /* so that many halvings leave something */
        draw_floats(t, a, s.n, 1e38f, 3e38f);
    struct array out = output(t, "out", 1, s.n);
    diverge_cpu(a, out.expected, s.n, steps);
    diverge_gpu(a, out.actual, s.n, steps);
    t->budget = (struct budget){.reads = 1, .writes = 1, .flops = steps,
                                .no_divergence = true};
}

const struct puzzle puzzle = {"diverge", play, {
    {COUNTING, .n = 64, .names = {.cols = "steps"}},
    {RANDOM, .n = 64}, {RANDOM, .n = 192},
    {RANDOM, .n = 320},
    {RANDOM, .n = 128, .cols = 1, .what = "1 step"},
    {RANDOM, .n = 64, .cols = 2, .what = "2 steps"},
    {RANDOM, .n = 64, .cols = 2000, .what = "2,000 steps"},
    {RANDOM, .n = 64, .more = {.n = 256, .step = 64}, .cols = 4, FINE},
    {RANDOM, .n = 64, .cols = 33, .more.cols = 20, VAST},
    {RANDOM, .n = 70400, .cols = 3, .what = "3 steps", .large = true},
    {RANDOM, .n = 64, .cols = 120, .kind = NEAR_MAX, .what = "huge values"},
    {ZEROS, .n = 64}, {RANDOM, .n = 64, .cols = 512, .what = "512 steps"},
    {RANDOM, .n = 64, .more = {.n = 448, .step = 64}, .cols = 5,
     .sweep = 8, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT}},
    {RANDOM, .n = 128, .cols = 1, .more.cols = 39, .sweep = 8, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT}},
    {RANDOM, .n = 64, .cols = 1999, .what = "1,999 steps"},
    {RANDOM, .n = 64, .cols = 1001, VAST},
}};
