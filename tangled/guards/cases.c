/* Warp and Weave: tangled from book/02-threads.nw. */
#include "../common/sentinels.h"

void guards_cpu(const float *a, float *out, int n);
void guards_gpu(const float *a, float *out, int n);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", 1, s.n, 1);
    plant_extremes(t, a, s.n);
    spread_scales(t, a, s.n);
    struct array out = output(t, "out", 1, s.n);
    guards_cpu(a, out.expected, s.n);
    guards_gpu(a, out.actual, s.n);
    t->budget = (struct budget){.reads = 1, .writes = 1};
}

const struct puzzle puzzle = {"guards", play, {
    {COUNTING, .n = 4}, {RANDOM, .n = 1}, {RANDOM, .n = 7, .fuzz = true},
    {RANDOM, .n = 8, .fuzz = true},
    {RANDOM, .n = 2}, {RANDOM, .n = 3}, {RANDOM, .n = 5}, {RANDOM, .n = 6},
    {RANDOM, .n = 4, .more.n = 4, FINE}, {RANDOM, .n = 4, .more.n = 4, VAST},
    {RANDOM, .n = 8, SENTINELS},
    {RANDOM, .n = 8, SPREAD},
}};
