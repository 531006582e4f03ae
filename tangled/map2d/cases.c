/* Warp and Weave: tangled from book/03-two-dimensions.nw. */
#include "../common/sentinels.h"

void map2d_cpu(const float *a, float *out, int rows, int cols);
void map2d_gpu(const float *a, float *out, int rows, int cols);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", s.rows, s.cols, 1);
    plant_extremes(t, a, s.rows * s.cols);
    spread_scales(t, a, s.rows * s.cols);
    struct array out = output(t, "out", s.rows, s.cols);
    map2d_cpu(a, out.expected, s.rows, s.cols);
    map2d_gpu(a, out.actual, s.rows, s.cols);
    t->budget = (struct budget){.reads = 1, .writes = 1};
}

const struct puzzle puzzle = {"map2d", play, {
    {COUNTING, .rows = 2, .cols = 2}, {RANDOM, .rows = 1, .cols = 3},
    {RANDOM, .rows = 2, .cols = 3, .fuzz = true},
    {RANDOM, .rows = 3, .cols = 2},
    {RANDOM, .rows = 3, .cols = 3, .fuzz = true},
    {RANDOM, .rows = 1, .cols = 1}, {RANDOM, .rows = 1, .cols = 2},
    {RANDOM, .rows = 2, .cols = 1}, {RANDOM, .rows = 3, .cols = 1},
    {RANDOM, .rows = 2, .cols = 2, .more = {.rows = 1, .cols = 1}, FINE},
    {RANDOM, .rows = 2, .cols = 2, .more = {.rows = 1, .cols = 1}, VAST},
    {RANDOM, .rows = 3, .cols = 3, SENTINELS},
    {RANDOM, .rows = 3, .cols = 3, SPREAD},
}};
