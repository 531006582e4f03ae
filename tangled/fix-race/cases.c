/* Warp and Weave: tangled from book/14-bugs.nw. */
#include <string.h>

#include "../common/puzzle.h"

void fix_race_cpu(const float *a, float *out, int rows, int cols);
void fix_race_gpu(const float *a, float *out, int rows, int cols);

enum { FAR = 1, PRECISE, NARROW, CLOSE, REMOTE, LEVEL };

static void play(struct trial *t, struct size s)
{
    static const float example[] = {2, 4, 4, 4, 5, 5, 7, 9};
    float *a = input(t, "a", s.rows, s.cols);
    if (s.fill == COUNTING && s.cols == 8)
        memcpy(a, example, sizeof example);
    for (int i = 0; s.kind == FAR && i < s.rows * s.cols; i++)
        a[i] += i / s.cols % 2 == 0 ? 10000 : -30000;
    if (s.kind == PRECISE)
        draw_floats(t, a, s.rows * s.cols, -1e5f, 1e5f);
    for (int i = 0; s.kind == NARROW && i < s.rows * s.cols; i++)
        a[i] = a[i] / 64 + (float[]){90, -300, 900}[i / s.cols % 3];
    for (int i = 0; s.kind == CLOSE && i < s.rows * s.cols; i++)
        a[i] = 0x1p20f + (float)(i % 2); /* the mean is exact */
    for (int i = 0; s.kind == REMOTE && i < s.rows * s.cols; i++)
        a[i] = 0x1p65f + a[i] * 0x1p53f; /* the mean's square overflows */
    for (int i = 0; s.kind == LEVEL && i < s.rows * s.cols; i++)
        a[i] = i % s.cols / 32 == i / s.cols ? 5.0f : i % 2 ? 2.0f : 8.0f;
    struct array out = output(t, "out", 1, s.rows);
    fix_race_cpu(a, out.expected, s.rows, s.cols);
    fix_race_gpu(a, out.actual, s.rows, s.cols);
    /* A mean so large is rounded to some thousandths. */
    if (s.kind == FAR || s.kind == REMOTE)
        t->arrays[1].tolerance = 5e-3;
    if (s.kind == NARROW)
        t->arrays[1].tolerance = 2e-4;
    t->budget = (struct budget){
        .reads = 1, .writes = 1,
        .limits = {{"most.additions", 16, "additions"}}};
}

const struct puzzle puzzle = {"fix-race", play, {
    {COUNTING, .rows = 1, .cols = 8}, {COUNTING, .rows = 1, .cols = 64},
    {RANDOM, .rows = 2, .cols = 1},   {RANDOM, .rows = 3, .cols = 33},
    {RANDOM, .rows = 5, .cols = 61},
    {RANDOM, .rows = 3, .cols = 2},   {RANDOM, .rows = 2, .cols = 3},
    {RANDOM, .rows = 2, .cols = 32},  {RANDOM, .rows = 3, .cols = 64},
    {RANDOM, .rows = 2, .cols = 4, .more = {.rows = 9, .cols = 59}},
    {COUNTING, .rows = 1, .cols = 8, .kind = FAR, .what = "a large mean"},
    {RANDOM, .rows = 4, .cols = 47, .kind = FAR, .what = "large means"},
    {RANDOM, .rows = 3, .cols = 50, .kind = PRECISE, .what = "large numbers"},
    {RANDOM, .rows = 2000, .cols = 63, .large = true},
    {RANDOM, .rows = 3, .cols = 40, MINUTE},
    {RANDOM, .rows = 2, .cols = 16},  {RANDOM, .rows = 2, .cols = 48},
    {RANDOM, .rows = 2, .cols = 64, .kind = FAR, .what = "large means"},
    {ZEROS, .rows = 2, .cols = 40},
    {RANDOM, .rows = 9, .cols = 41, .kind = NARROW, .what = "little spread"},
    {ZEROS, .rows = 9, .cols = 2, .kind = CLOSE, .what = "nearly equal values"},
    {RANDOM, .rows = 2, .cols = 41, .kind = REMOTE, .what = "huge means"},
    {RANDOM, .rows = 1, .cols = 4, .more = {.rows = 7, .cols = 60},
     .sweep = 48, .fuzz = true,
     .kinds = {FAR, PRECISE}, .any_size = true},
    {ZEROS, .rows = 2, .cols = 64, .kind = LEVEL,
     .what = "one warp's values all at the mean"},
}};
