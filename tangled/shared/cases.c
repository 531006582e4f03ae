/* Warp and Weave: tangled from book/06-memory.nw. */
#include "../common/sentinels.h"

void shared_cpu(const float *a, float *out, int n);
void shared_gpu(const float *a, float *out, int n);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", 1, s.n, 1);
    plant_extremes(t, a, s.n);
    spread_scales(t, a, s.n);
    struct array out = output(t, "out", 1, s.n);
    shared_cpu(a, out.expected, s.n);
    shared_gpu(a, out.actual, s.n);
    t->budget = (struct budget){.reads = 1, .writes = 1, .via_shared = true};
}

const struct puzzle puzzle = {"shared", play, {
    {ONES, .n = 8}, {RANDOM, .n = 3}, {RANDOM, .n = 9}, {RANDOM, .n = 103},
    {RANDOM, .n = 1}, {RANDOM, .n = 2}, {RANDOM, .n = 10, .more.n = 20, FINE},
    {RANDOM, .n = 33, .more.n = 20, VAST}, {RANDOM, .n = 100000, .large = true},
    {RANDOM, .n = 35, SENTINELS},
    {ZEROS, .n = 9},
    {RANDOM, .n = 1, .more.n = 199, .sweep = 24, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT, LIKE_PADDING}, .any_size = true},
    {RANDOM, .n = 62, SPREAD},
}};
