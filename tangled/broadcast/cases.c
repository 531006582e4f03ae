/* Warp and Weave: tangled from book/03-two-dimensions.nw. */
#include "../common/sentinels.h"

void broadcast_cpu(const float *a, const float *b, float *out, int, int);
void broadcast_gpu(const float *a, const float *b, float *out, int, int);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", 1, s.rows, 1);
    float *b = wide_input(t, "b", 1, s.cols, 1);
    plant_sentinels(t, a, s.rows);
    plant_sentinels(t, b, s.cols);
    plant_limits(t, a, s.rows, EXTREME_A);
    plant_limits(t, b, s.cols, EXTREME_B);
    make_faint(t, a, s.rows);
    make_faint(t, b, s.cols);
    make_subnormal(t, a, s.rows);
    make_subnormal(t, b, s.cols);
    struct array out = output(t, "out", s.rows, s.cols);
    broadcast_cpu(a, b, out.expected, s.rows, s.cols);
    broadcast_gpu(a, b, out.actual, s.rows, s.cols);
    t->budget = (struct budget){.reads = 2, .writes = 1};
}

const struct puzzle puzzle = {"broadcast", play, {
    {COUNTING, .rows = 2, .cols = 2},
    {RANDOM, .rows = 3, .cols = 3, .fuzz = true},
    {RANDOM, .rows = 2, .cols = 3, .fuzz = true},
    {RANDOM, .rows = 3, .cols = 2},
    {RANDOM, .rows = 3, .cols = 1},
    {RANDOM, .rows = 1, .cols = 1}, {RANDOM, .rows = 1, .cols = 2},
    {RANDOM, .rows = 2, .cols = 1}, {RANDOM, .rows = 1, .cols = 3},
    {RANDOM, .rows = 2, .cols = 2, .more = {.rows = 1, .cols = 1}, FINE},
    {RANDOM, .rows = 2, .cols = 2, .more = {.rows = 1, .cols = 1}, VAST},
    {RANDOM, .rows = 3, .cols = 2, MINUTE},
    {RANDOM, .rows = 3, .cols = 3, SENTINELS},
    {RANDOM, .rows = 2, .cols = 3, LIMITS_IN_A},
    {RANDOM, .rows = 3, .cols = 2, LIMITS_IN_B},
    {RANDOM, .rows = 3, .cols = 3, FAINT},
    {RANDOM, .rows = 3, .cols = 3, SUBNORMALS},
}};
