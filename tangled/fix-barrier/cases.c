/* Warp and Weave: tangled from book/14-bugs.nw. */
#include "../common/sentinels.h"

void fix_barrier_cpu(const float *a, float *out, int rows, int cols);
void fix_barrier_gpu(const float *a, float *out, int rows, int cols);

enum { PRECISE = OWN_KINDS };

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", s.rows, s.cols);
    if (s.kind == PRECISE)
        draw_floats(t, a, s.rows * s.cols, 1e5f, 2e5f);
    if (has_giant(s))
        add_giant(t, a, s.cols);
    plant_gaps(t, a, s.rows * s.cols, 8);
    make_faint(t, a, s.rows * s.cols);
    plant_billions(t, a, s.rows * s.cols);
    plant_lowest(t, a, s.rows * s.cols);
    struct array out = output(t, "out", s.rows, s.cols);
    fix_barrier_cpu(a, out.expected, s.rows, s.cols);
    fix_barrier_gpu(a, out.actual, s.rows, s.cols);
    int tiles = (s.cols + 7) / 8;
    t->budget = (struct budget){.reads = tiles, .writes = tiles};
}

const struct puzzle puzzle = {"fix-barrier", play, {
    {COUNTING, .rows = 1, .cols = 11}, {RANDOM, .rows = 2, .cols = 16},
    {RANDOM, .rows = 3, .cols = 1},    {RANDOM, .rows = 4, .cols = 37},
    {RANDOM, .rows = 1, .cols = 2},    {RANDOM, .rows = 9, .cols = 3},
    {RANDOM, .rows = 2, .cols = 7},    {RANDOM, .rows = 2, .cols = 8},
    {RANDOM, .rows = 3, .cols = 9},
    {RANDOM, .rows = 2, .cols = 257, .more = {.rows = 2, .cols = 99}},
    {RANDOM, .rows = 2, .cols = 21, .kind = PRECISE, .what = "large numbers"},
    {RANDOM, .rows = 2000, .cols = 35, .large = true},
    {RANDOM, .rows = 2, .cols = 65537, .more.cols = 99, .large = true},
    {RANDOM, .rows = 1, .cols = 19, UNEVEN},
    {RANDOM, .rows = 2, .cols = 13, MINUTE},
    {RANDOM, .rows = 1, .cols = 19, GREATEST},
    {RANDOM, .rows = 1, .cols = 16, UNEVEN_END},
    {RANDOM, .rows = 2, .cols = 12},   {RANDOM, .rows = 2, .cols = 24},
    {RANDOM, .rows = 2, .cols = 48, GAPS},
    {RANDOM, .rows = 2, .cols = 13, FAINT},
    {RANDOM, .rows = 2, .cols = 13, BILLIONS},
    {RANDOM, .rows = 1, .cols = 4096, .large = true},
    {RANDOM, .rows = 1, .cols = 1, .more = {.rows = 3, .cols = 139}, MINUTE,
     .sweep = 40,
     .fuzz = true, .kinds = {PRECISE, ONE_GIANT, NEAR_MAX, LAST_GIANT}},
    {RANDOM, .rows = 1, .cols = 21, DEEPEST},
}};
