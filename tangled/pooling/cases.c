/* Warp and Weave: tangled from book/07-tiles.nw. */
#include "../common/sentinels.h"

void pooling_cpu(const float *a, float *out, int n);
void pooling_gpu(const float *a, float *out, int n);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", 1, s.n, 8);
    plant_sentinels(t, a, s.n);
    make_faint(t, a, s.n);
    plant_billions(t, a, s.n);
    plant_lowest(t, a, s.n);
    struct array out = output(t, "out", 1, s.n);
    pooling_cpu(a, out.expected, s.n);
    pooling_gpu(a, out.actual, s.n);
    t->budget = (struct budget){.reads = 1, .writes = 1};
}

const struct puzzle puzzle = {"pooling", play, {
    {COUNTING, .n = 8}, {RANDOM, .n = 8, .fuzz = true},
    {RANDOM, .n = 5, .fuzz = true}, {RANDOM, .n = 1},
    {RANDOM, .n = 2}, {RANDOM, .n = 3}, {RANDOM, .n = 4}, {RANDOM, .n = 6},
    {RANDOM, .n = 7}, {RANDOM, .n = 4, .more.n = 4, FINE},
    {RANDOM, .n = 4, .more.n = 4, VAST},
    {RANDOM, .n = 8, UNEVEN},
    {RANDOM, .n = 7, MINUTE}, {RANDOM, .n = 8, GREATEST},
    {RANDOM, .n = 8, UNEVEN_END},
    {RANDOM, .n = 8, SENTINELS}, {RANDOM, .n = 2, GREATEST},
    {ZEROS, .n = 5},
    {RANDOM, .n = 7, FAINT},
    {RANDOM, .n = 8, BILLIONS},
    {RANDOM, .n = 8, DEEPEST},
}};
