/* Warp and Weave: tangled from book/14-bugs.nw. */
#include <float.h>

#include "../common/puzzle.h"

void fix_unset_cpu(const float *a, float *out, int n);
void fix_unset_gpu(const float *a, float *out, int n);

enum { LOWEST = 1, PRECISE, EACH_PLACE, FALLING, FLOOR, CEILING, LIKE_PADDING,
       MINUS_ZERO, FAINT, SUBNORMAL, TEETH };

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", 1, s.n);
    for (int i = 0; s.n % 2 == 1 && i < s.n; i++)
        a[i] -= 1000;
    if (s.kind == LOWEST)
        draw_floats(t, a, s.n, -3.4028e38f, -3.401e38f);
    if (s.kind == PRECISE)
        draw_floats(t, a, s.n, -1e5f, 1e5f);
    for (int i = 0; s.kind == EACH_PLACE && i < s.n; i += 65)
        a[i] += 100;
    for (int i = 0; s.kind == FALLING && i < s.n; i++)
        a[i] = (float)-i;
    for (int i = 0; s.kind == FLOOR && i < s.n; i++)
        a[i] = -FLT_MAX;
    for (int i = 0; s.kind == CEILING && i < s.n; i += 97)
        a[i] = FLT_MAX;
    /* Each warp in turn holds a maximum of -1, of 0 and of 1. */
    for (int b = 0; s.kind == LIKE_PADDING && b < 6; b++)
        a[64 * b + 32 * (b / 3) + b] = (float)(b % 3 - 1);
    for (int i = 0; s.kind == MINUS_ZERO && i < s.n; i++)
        a[i] = i % 100 == 5 ? -0.0f : a[i] - 9;
    for (int i = 0; s.kind == FAINT && i < s.n; i++)
        a[i] *= 0x1p-114f;
    for (int i = 0; s.kind == SUBNORMAL && i < s.n; i++)
        a[i] *= 0x1p-143f;
    /* Each warp is in order, and its block is not. */
    for (int i = 0; s.kind == TEETH && i < s.n; i++)
        a[i] = (float)((i % 32 - i / 32 % 2) * (i / 64 % 2 ? -1 : 1));
    struct array out = output(t, "out", 1, (s.n + 63) / 64);
    fix_unset_cpu(a, out.expected, s.n);
    fix_unset_gpu(a, out.actual, s.n);
    t->arrays[1].tolerance = 1e-60; /* a choice rounds nothing */
    t->budget = (struct budget){
        .reads = 1, .writes = 1,
        .limits = {{"most.shared_reads", 2, "shared reads"}}};
}

const struct puzzle puzzle = {"fix-unset", play, {
    {COUNTING, .n = 40}, {RANDOM, .n = 192}, {RANDOM, .n = 5},
    {RANDOM, .n = 330},  {RANDOM, .n = 225},
    {RANDOM, .n = 1},    {COUNTING, .n = 2},  {COUNTING, .n = 3},
    {COUNTING, .n = 32}, {COUNTING, .n = 33}, {COUNTING, .n = 65},
    {RANDOM, .n = 66, .more.n = 400},
    {RANDOM, .n = 100, .kind = LOWEST, .what = "very negative numbers"},
    {RANDOM, .n = 200, .kind = PRECISE, .what = "large numbers"},
    {RANDOM, .n = 4096, .kind = EACH_PLACE, .what = "a maximum in each place"},
    {RANDOM, .n = 66000, .more.n = 999, .large = true},
    {RANDOM, .n = 130, MINUTE}, {ZEROS, .n = 70},
    {RANDOM, .n = 140, .kind = FALLING, .what = "falling numbers"},
    {RANDOM, .n = 67, .kind = FLOOR, .what = "the lowest float"},
    {RANDOM, .n = 96, .kind = LOWEST, .what = "very negative numbers"},
    {COUNTING, .n = 127},
    {RANDOM, .n = 128, .kind = LOWEST, .what = "very negative numbers"},
    {RANDOM, .n = 383, .kind = LIKE_PADDING,
     .what = "maxima that look like padding"},
    {RANDOM, .n = 100, .kind = CEILING, .what = "the greatest float"},
    {RANDOM, .n = 130, .kind = MINUS_ZERO, .what = "a maximum of -0"},
    {RANDOM, .n = 640, .kind = FAINT, .what = "very tiny values"},
    {RANDOM, .n = 700, .kind = SUBNORMAL, .what = "subnormal values"},
    {RANDOM, .n = 1, .more.n = 399, .sweep = 48, .fuzz = true,
     .kinds = {LOWEST, PRECISE, EACH_PLACE, FALLING, FLOOR}, .any_size = true},
    {RANDOM, .n = 128, .kind = TEETH, .what = "sorted warps"},
}};
