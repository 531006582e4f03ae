/* Warp and Weave: tangled from book/04-blocks.nw. */
#include "../common/sentinels.h"

void blocks_cpu(const float *a, float *out, int n);
void blocks_gpu(const float *a, float *out, int n);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", 1, s.n, 1);
    plant_extremes(t, a, s.n);
    spread_scales(t, a, s.n);
    struct array out = output(t, "out", 1, s.n);
    blocks_cpu(a, out.expected, s.n);
    blocks_gpu(a, out.actual, s.n);
    t->budget = (struct budget){.reads = 1, .writes = 1};
}

const struct puzzle puzzle = {"blocks", play, {
    {COUNTING, .n = 9}, {RANDOM, .n = 1}, {RANDOM, .n = 12}, {RANDOM, .n = 17},
    {RANDOM, .n = 1031},
    {RANDOM, .n = 2}, {RANDOM, .n = 3}, {RANDOM, .n = 4},
    {RANDOM, .n = 33, .more.n = 60, FINE},
    {RANDOM, .n = 257, .more.n = 60, VAST},
    {RANDOM, .n = 100000, .large = true},
    {RANDOM, .n = 35, SENTINELS},
    {ZEROS, .n = 9},
    {RANDOM, .n = 1, .more.n = 199, .sweep = 24, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT, LIKE_PADDING}, .any_size = true},
    {RANDOM, .n = 62, SPREAD},
}};
