/* Warp and Weave: tangled from book/02-threads.nw. */
#include "../common/sentinels.h"

void map_cpu(const float *a, float *out, int n);
void map_gpu(const float *a, float *out, int n);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", 1, s.n, 1);
    plant_extremes(t, a, s.n);
    spread_scales(t, a, s.n);
    struct array out = output(t, "out", 1, s.n);
    map_cpu(a, out.expected, s.n);
    map_gpu(a, out.actual, s.n);
    t->budget = (struct budget){.reads = 1, .writes = 1};
}

const struct puzzle puzzle = {"map", play, {
    {COUNTING, .n = 4}, {RANDOM, .n = 1}, {RANDOM, .n = 7, SENTINELS},
    {RANDOM, .n = 1024, SPREAD},
    {RANDOM, .n = 33, .more.n = 200, FINE},
    {RANDOM, .n = 257, .more.n = 700, VAST},
    {RANDOM, .n = 1, .more.n = 1023, .sweep = 16, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT}},
}};
