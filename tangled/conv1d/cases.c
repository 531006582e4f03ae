/* Warp and Weave: tangled from book/07-tiles.nw. */
#include "../common/sentinels.h"

void conv1d_cpu(const float *a, const float *b, float *out, int n, int taps);
void conv1d_gpu(const float *a, const float *b, float *out, int n, int taps);

enum { AVERAGE = LIKE_PADDING + 1, ODD_TAP };

static void play(struct trial *t, struct size s)
{
    int taps = s.cols;
    float *a = positive_input(t, "a", 1, s.n);
    float *b = positive_input(t, "b", 1, taps);
    plant_sentinels(t, a, s.n);
    plant_sentinels(t, b, taps);
    plant_gaps(t, a, s.n, 8);
    if (s.kind == AVERAGE) { /* a sum of two overflows until it is scaled */
        draw_floats(t, a, s.n, 2e38f, 3e38f);
        for (int j = 0; j < taps; j++)
            b[j] = 0.125f;
    }
    plant_lowest(t, a, s.n);
    if (s.kind == NEAR_LOWEST)
        draw_floats(t, b, taps, 0.5f, 1);
    for (int j = 0; s.kind == ODD_TAP && j < taps; j++)
        b[j] = 1;
    if (s.kind == ODD_TAP)
        b[draw_below(t, taps)] = 2;
    struct array out = output(t, "out", 1, s.n);
    conv1d_cpu(a, b, out.expected, s.n, taps);
    conv1d_gpu(a, b, out.actual, s.n, taps);
    t->budget = (struct budget){.reads = 2, .writes = 1};
}

const struct puzzle puzzle = {"conv1d", play, {
    {COUNTING, .n = 6, .cols = 3, .names = {.cols = "taps"}},
    {COUNTING, .n = 15, .cols = 4},
    {RANDOM, .n = 2, .cols = 4},   {RANDOM, .n = 9, .cols = 1},
    {RANDOM, .n = 24, .cols = 2},  {RANDOM, .n = 41, .cols = 4},
    {RANDOM, .n = 1, .cols = 1}, {RANDOM, .n = 1, .cols = 2},
    {RANDOM, .n = 3, .cols = 3}, {RANDOM, .n = 8, .cols = 4},
    {RANDOM, .n = 9, .cols = 2}, {RANDOM, .n = 9, .cols = 4},
    {RANDOM, .n = 10, .cols = 4}, {RANDOM, .n = 11, .cols = 4},
    {RANDOM, .n = 16, .cols = 1}, {RANDOM, .n = 17, .cols = 3},
    {RANDOM, .n = 23, .cols = 3},
    {RANDOM, .n = 12, .more.n = 30, .cols = 4, FINE},
    {RANDOM, .n = 257, .more.n = 30, .cols = 1, .more.cols = 3, VAST},
    {RANDOM, .n = 100000, .cols = 4, .large = true},
    {RANDOM, .n = 10, .cols = 3, TINY_A}, {RANDOM, .n = 10, .cols = 3, TINY_B},
    {RANDOM, .n = 13, .cols = 3, MINUTE},
    {RANDOM, .n = 13, .cols = 4, SENTINELS},
    {RANDOM, .n = 11, .cols = 2, UNEVEN},
    {RANDOM, .n = 12, .cols = 3, UNEVEN_END},
    {ZEROS, .n = 11, .cols = 3}, {RANDOM, .n = 45, .cols = 4, GAPS},
    {RANDOM, .n = 1, .cols = 1, .more = {.n = 139, .cols = 3},
     .sweep = 24, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT, SMALL_A, SMALL_B, LIKE_PADDING},
     .any_size = true},
    {RANDOM, .n = 13, .cols = 4, .kind = AVERAGE, .what = "huge values"},
    {RANDOM, .n = 17, .cols = 3, DEEPEST},
    {RANDOM, .n = 11, .cols = 4, .kind = ODD_TAP, .sweep = 16,
     .what = "all taps but one equal"},
}};
