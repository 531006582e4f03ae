/* Warp and Weave: tangled from book/04-blocks.nw. */
#include "../common/sentinels.h"

void blocks2d_cpu(const float *a, float *out, int rows, int cols);
void blocks2d_gpu(const float *a, float *out, int rows, int cols);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", s.rows, s.cols, 1);
    plant_extremes(t, a, s.rows * s.cols);
    spread_scales(t, a, s.rows * s.cols);
    struct array out = output(t, "out", s.rows, s.cols);
    blocks2d_cpu(a, out.expected, s.rows, s.cols);
    blocks2d_gpu(a, out.actual, s.rows, s.cols);
    t->budget = (struct budget){.reads = 1, .writes = 1};
}

const struct puzzle puzzle = {"blocks2d", play, {
    {ONES, .rows = 5, .cols = 5},   {RANDOM, .rows = 2, .cols = 4},
    {RANDOM, .rows = 7, .cols = 2}, {RANDOM, .rows = 6, .cols = 9},
    {RANDOM, .rows = 13, .cols = 31},
    {RANDOM, .rows = 1, .cols = 1}, {RANDOM, .rows = 3, .cols = 3},
    {RANDOM, .rows = 1, .cols = 10}, {RANDOM, .rows = 10, .cols = 1},
    {RANDOM, .rows = 4, .cols = 4, .more = {.rows = 9, .cols = 9}, FINE},
    {RANDOM, .rows = 33, .cols = 4, .more = {.rows = 9, .cols = 9}, VAST},
    {RANDOM, .rows = 1, .cols = 100000, .large = true},
    {RANDOM, .rows = 100000, .cols = 1, .large = true},
    {RANDOM, .rows = 300, .cols = 333, .large = true},
    {RANDOM, .rows = 4, .cols = 41}, /* 41 * (1.0f / 41) is less than 1 */
    {RANDOM, .rows = 7, .cols = 8, SENTINELS},
    {RANDOM, .rows = 9, .cols = 5}, {RANDOM, .rows = 4, .cols = 9},
    {ZEROS, .rows = 4, .cols = 5},
    {RANDOM, .rows = 1, .cols = 1, .more = {.rows = 11, .cols = 35},
     .sweep = 16,
     .fuzz = true, .kinds = {BELOW_EIGHT, BEYOND_INT, LIKE_PADDING},
     .any_size = true},
    {RANDOM, .rows = 1, .cols = 1, .more = {.rows = 35, .cols = 11},
     .sweep = 8, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT}, .any_size = true},
    {RANDOM, .rows = 100, .cols = 101, .large = true}, /* the grid is square */
    {RANDOM, .rows = 7, .cols = 8, SPREAD},
    /* Many blocks each way, and only one edge is ragged. */
    {RANDOM, .rows = 99, .cols = 100, .large = true},
    {RANDOM, .rows = 100, .cols = 99, .large = true},
}};
