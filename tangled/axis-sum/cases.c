/* Warp and Weave: tangled from book/08-reductions.nw. */
#include "../common/sentinels.h"

void axis_sum_cpu(const float *a, float *out, int rows, int cols);
void axis_sum_gpu(const float *a, float *out, int rows, int cols);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", s.rows, s.cols, 8);
    plant_gaps(t, a, s.rows * s.cols, s.cols);
    make_faint(t, a, s.rows * s.cols);
    plant_billions(t, a, s.rows * s.cols);
    plant_lowest(t, a, s.rows * s.cols);
    struct array out = output(t, "out", 1, s.rows);
    axis_sum_cpu(a, out.expected, s.rows, s.cols);
    axis_sum_gpu(a, out.actual, s.rows, s.cols);
    t->budget = (struct budget){.reads = 1, .writes = 1, .limits = {
        {"most.additions", 4, "additions"}, {"most.atomics", 0, "atomics"},
    }};
}

const struct puzzle puzzle = {"axis-sum", play, {
    {COUNTING, .rows = 4, .cols = 6}, {COUNTING, .rows = 1, .cols = 6},
    {RANDOM, .rows = 3, .cols = 8},   {RANDOM, .rows = 2, .cols = 1},
    {RANDOM, .rows = 2, .cols = 7},   {RANDOM, .rows = 11, .cols = 5},
    {RANDOM, .rows = 1, .cols = 1}, {RANDOM, .rows = 5, .cols = 2},
    {RANDOM, .rows = 2, .cols = 3}, {RANDOM, .rows = 3, .cols = 4},
    {RANDOM, .rows = 9, .cols = 2, .more = {.rows = 9, .cols = 6}, FINE},
    {RANDOM, .rows = 33, .cols = 2, .more = {.rows = 9, .cols = 6}, VAST},
    {RANDOM, .rows = 40000, .cols = 8, .large = true},
    {RANDOM, .rows = 3, .cols = 7, MINUTE}, {ZEROS, .rows = 2, .cols = 3},
    {RANDOM, .rows = 2, .cols = 5, GREATEST},
    {RANDOM, .rows = 9, .cols = 3, GREATEST},
    {RANDOM, .rows = 25, .cols = 8, GAPS},
    {RANDOM, .rows = 1, .cols = 2, GREATEST}, /* the giant is first */
    {RANDOM, .rows = 3, .cols = 7, FAINT},
    {RANDOM, .rows = 3, .cols = 7, BILLIONS},
    {RANDOM, .rows = 1, .cols = 1, .more = {.rows = 35, .cols = 7}, MINUTE,
     .sweep = 16, .fuzz = true, .kinds = {BELOW_EIGHT, BEYOND_INT, NEAR_MAX},
     .any_size = true},
    {RANDOM, .rows = 3, .cols = 7, DEEPEST},
}};
