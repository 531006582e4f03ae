/* Warp and Weave: tangled from book/13-stencils.nw. */
#include "../common/sentinels.h"

void conv2d_cpu(const float *a, float *out, int rows, int cols);
void conv2d_gpu(const float *a, float *out, int rows, int cols);

enum { BRIGHT = OWN_KINDS, SPOT, GLARE };

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", s.rows, s.cols, 16);
    if (s.fill == ONES)
        for (int i = 0; i < 16; i++)
            a[i] = (float)(i == 5 || i == 6 || i == 9 || i == 10);
    /* These are whole numbers, so that no sum of them is rounded. */
    for (int i = 0; s.kind == BRIGHT && i < s.rows * s.cols; i++)
        a[i] = (float)draw_below(t, 1000000);
    if (s.kind == SPOT)
        a[s.rows * s.cols / 2] = 1e9f;
    for (int i = 0; s.kind == GLARE && i < s.rows * s.cols; i++)
        a[i] *= 0x1p120f; /* no sum overflows */
    plant_gaps(t, a, s.rows * s.cols, 4 * s.cols);
    make_faint(t, a, s.rows * s.cols);
    struct array out = output(t, "out", s.rows, s.cols);
    conv2d_cpu(a, out.expected, s.rows, s.cols);
    conv2d_gpu(a, out.actual, s.rows, s.cols);
    t->budget = (struct budget){.reads = 4, .writes = 1};
}

const struct puzzle puzzle = {"conv2d", play, {
    {ONES, .rows = 4, .cols = 4},     {COUNTING, .rows = 5, .cols = 6},
    {RANDOM, .rows = 1, .cols = 1},   {RANDOM, .rows = 11, .cols = 3},
    {RANDOM, .rows = 13, .cols = 18}, {RANDOM, .rows = 2, .cols = 2},
    {RANDOM, .rows = 1, .cols = 9},   {RANDOM, .rows = 9, .cols = 1},
    {RANDOM, .rows = 3, .cols = 11},  {RANDOM, .rows = 12, .cols = 12},
    {RANDOM, .rows = 5, .cols = 5, .more = {.rows = 20, .cols = 20}},
    {RANDOM, .rows = 6, .cols = 7, .kind = BRIGHT, .what = "large numbers"},
    {RANDOM, .rows = 2, .cols = 65537, .more.cols = 99, .large = true},
    {RANDOM, .rows = 65537, .cols = 2, .more.rows = 99, .large = true},
    {RANDOM, .rows = 5, .cols = 7, FINE}, {RANDOM, .rows = 7, .cols = 5, VAST},
    {RANDOM, .rows = 5, .cols = 6, MINUTE},
    {RANDOM, .rows = 6, .cols = 8},   {RANDOM, .rows = 8, .cols = 6},
    {RANDOM, .rows = 12, .cols = 16},
    {RANDOM, .rows = 5, .cols = 7, .kind = SPOT, .what = "one dazzling pixel"},
    {ZEROS, .rows = 5, .cols = 6}, {RANDOM, .rows = 14, .cols = 9, GAPS},
    {RANDOM, .rows = 5, .cols = 6, FAINT},
    {RANDOM, .rows = 68, .cols = 132, .large = true},
    {RANDOM, .rows = 1, .cols = 1, .more = {.rows = 11, .cols = 39},
     .sweep = 32, .fuzz = true, .kinds = {BELOW_EIGHT, BEYOND_INT, BRIGHT},
     .any_size = true},
    {RANDOM, .rows = 1, .cols = 1, .more = {.rows = 39, .cols = 11}, MINUTE,
     .sweep = 16, .fuzz = true, .kinds = {BELOW_EIGHT, BEYOND_INT, BRIGHT},
     .any_size = true},
    {RANDOM, .rows = 5, .cols = 6, .kind = GLARE, .what = "huge pixels"},
}};
