/* Warp and Weave: tangled from book/13-stencils.nw. */
#include "../common/sentinels.h"

void heat_cpu(const float *a, float *out, int rows, int cols, int steps);
void heat_gpu(const float *a, float *out, int rows, int cols, int steps);

enum { HOT = 1, COOL, COLD };

/* A case's n is its number of steps. */
static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", s.rows, s.cols);
    if (s.fill == ONES)
        for (int i = 0; i < 9; i++)
            a[i] = i == 4 ? 64 : 0;
    if (s.kind == COOL)
        draw_floats(t, a, s.rows * s.cols, 1e-20f, 2e-20f);
    if (s.kind == COLD)
        draw_floats(t, a, s.rows * s.cols, -2e30f, -1e30f);
    /* A thousand steps leave an ordinary plate too cold to tell from zero. */
    if (s.kind == HOT)
        draw_floats(t, a, s.rows * s.cols, 1e30f, 2e30f);
    plant_sentinels(t, a, s.rows * s.cols);
    struct array out = output(t, "out", s.rows, s.cols);
    heat_cpu(a, out.expected, s.rows, s.cols, s.n);
    heat_gpu(a, out.actual, s.rows, s.cols, s.n);
    if (s.kind == COOL)
        t->arrays[1].tolerance = 3e-25;
    if (s.n > 100)
        t->arrays[1].tolerance = 1e-3;
    t->budget = (struct budget){.reads = 1, .writes = 1,
                                .limits = {{"barriers", s.n + 1, "barriers"}}};
}

const struct puzzle puzzle = {"heat", play, {
    {ONES, .n = 2, .rows = 3, .cols = 3, .names = {.n = "steps"}},
    {ONES, .n = 1, .rows = 3, .cols = 3},
    {RANDOM, .n = 5, .rows = 7, .cols = 4},
    {RANDOM, .n = 0, .rows = 2, .cols = 5},
    {RANDOM, .n = 1, .rows = 1, .cols = 1},
    {RANDOM, .n = 20, .rows = 8, .cols = 8},
    {RANDOM, .n = 1, .rows = 2, .cols = 5},
    {RANDOM, .n = 3, .rows = 1, .cols = 8},
    {RANDOM, .n = 2, .rows = 8, .cols = 1},
    {RANDOM, .n = 4, .rows = 5, .cols = 7},
    {RANDOM, .n = 0, .rows = 8, .cols = 8},
    {RANDOM, .n = 7, .rows = 8, .cols = 8},
    {RANDOM, .n = 1, .rows = 2, .cols = 2, .more = {12, 6, 6}},
    {RANDOM, .n = 3, .rows = 3, .cols = 4, .kind = HOT, .what = "very hot"},
    {RANDOM, .n = 2000, .rows = 8, .cols = 8, .kind = HOT, .what = "very hot",
     .large = true},
    {RANDOM, .n = 9, .rows = 6, .cols = 6, .kind = COOL, .what = "barely warm"},
    {RANDOM, .n = 3, .rows = 4, .cols = 3, .kind = COLD, .what = "very cold"},
    {RANDOM, .n = 3, .rows = 7, .cols = 5},
    {RANDOM, .n = 6, .rows = 4, .cols = 8},
    {ZEROS, .n = 2, .rows = 3, .cols = 4},
    {RANDOM, .n = 2, .rows = 4, .cols = 5, SENTINELS},
    {RANDOM, .n = 1, .rows = 1, .cols = 1, .more = {19, 7, 7},
     .sweep = 32, .fuzz = true,
     .kinds = {HOT, COOL, COLD}},
    {RANDOM, .n = 33, .rows = 6, .cols = 6, .more = {223, 2, 2},
     .kind = HOT, .what = "very hot", .sweep = 8, .fuzz = true},
    {RANDOM, .n = 0, .rows = 7, .cols = 3},
    {RANDOM, .n = 0, .rows = 1, .cols = 1, .more = {0, 7, 7}, .sweep = 8},
    {RANDOM, .n = 300, .rows = 3, .cols = 4, .kind = HOT, .what = "very hot",
     .large = true},
}};
