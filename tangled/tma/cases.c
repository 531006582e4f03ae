/* Warp and Weave: tangled from book/29-hopper.nw. */
#include "../common/corners.h"

void tma_cpu(const float *a, float *out, int rows, int cols);
void tma_gpu(const float *a, float *out, int rows, int cols);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", s.rows, s.cols, 9);
    if (has_giant(s))
        a[3] = a[2]; /* where a sum that slides along a tile must drop it */
    /* Giants five apart fall on every place in a tile. */
    for (int row = 0; has_giant(s) && row < s.rows; row += 5)
        for (int col = 2; col < s.cols; col += 5)
            a[row * s.cols + col] = a[2];
    struct array out = output(t, "out", s.rows, s.cols);
    tma_cpu(a, out.expected, s.rows, s.cols);
    tma_gpu(a, out.actual, s.rows, s.cols);
    int blocks = (s.rows + 3) / 4 * (s.cols / 4);
    t->budget = (struct budget){.writes = 1, .limits = {
        {"bulk_loads", blocks, "boxes loaded"},
        {"most.global_reads", 0, "global reads by a thread"}}};
}

const struct puzzle puzzle = {"tma", play, {
    {COUNTING, .rows = 2, .cols = 4},
    {RANDOM, .rows = 1, .cols = 4},
    {RANDOM, .rows = 8, .cols = 8},
    {RANDOM, .rows = 9, .cols = 12, .more = {.rows = 8, .cols = 8, .step = 4}},
    {RANDOM, .rows = 7, .cols = 8, FINE},
    {RANDOM, .rows = 5, .cols = 8, VAST},
    {RANDOM, .rows = 5, .cols = 12, .kind = ONE_GIANT,
     .what = "a few values far above the rest"},
    {RANDOM, .rows = 300, .cols = 4, .large = true},
    {RANDOM, .rows = 3, .cols = 300, .large = true},
    {RANDOM, .rows = 65, .cols = 68, .kind = ONE_GIANT, .large = true,
     .what = "a few values far above the rest"},
    {RANDOM, .rows = 1, .cols = 8, .more.rows = 69, .sweep = 16, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT, ONE_GIANT}, .any_size = true},
    {RANDOM, .rows = 4, .cols = 4, .more = {.rows = 12, .cols = 68, .step = 4},
     .sweep = 24, .fuzz = true, .kinds = {BELOW_EIGHT, BEYOND_INT, ONE_GIANT},
     .any_size = true},
}};
