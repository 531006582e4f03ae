/* Warp and Weave: tangled from book/12-scan.nw. */
#include <float.h>
#include <string.h>

#include "../common/puzzle.h"

int compact_cpu(const float *a, float *out, int n);
int compact_gpu(const float *a, float *out, int n);

enum { NONE = 1, MOST, EXTREME, ALL, ONE };

static void choose(struct trial *t, float *a, struct size s)
{
    static const float scales[] = {1e-40f, 0, 1e30f};
    if (s.kind == ALL)
        draw_floats(t, a, s.n, 1, 31);
    else if (s.kind == NONE || s.kind == ONE)
        draw_floats(t, a, s.n, -1, 0);
    else if (s.kind != 0)
        draw_floats(t, a, s.n, -1, 31);
    if (s.kind == ONE)
        a[draw_below(t, s.n)] = 7;
    for (int i = 0; s.kind == EXTREME && i < s.n; i++)
        a[i] *= i % 4 == 3 ? -scales[i % 3] : scales[i % 3];
    if (s.kind == EXTREME)
        a[s.n - 1] = FLT_MAX;
}

static void play(struct trial *t, struct size s)
{
    static const float example[] = {3, -1, 4, 0, -5, 9, 2, -6};
    float *a = input(t, "a", 1, s.n);
    if (s.fill == COUNTING)
        memcpy(a, example, sizeof example);
    choose(t, a, s);
    struct array out = output(t, "out", 1, s.n);
    struct array kept = output_ints(t, "kept", 1);
    *kept.expected_ints = compact_cpu(a, out.expected, s.n);
    *kept.actual_ints = compact_gpu(a, out.actual, s.n);
    t->arrays[1].tolerance = 1e-60; /* a copy rounds nothing */
    t->budget = (struct budget){.reads = 3, .writes = 1,
                                .limits = {{"most.atomics", 0, "atomics"}}};
}

const struct puzzle puzzle = {"compact", play, {
    {COUNTING, .n = 8}, {ONES, .n = 9}, {RANDOM, .n = 1}, {RANDOM, .n = 103},
    {ONES, .n = 1},     {ONES, .n = 2}, {RANDOM, .n = 3},
    {RANDOM, .n = 257, .more.n = 99},
    {RANDOM, .n = 6, .kind = NONE, .what = "nothing to keep"},
    {RANDOM, .n = 25, .kind = EXTREME, .what = "tiny and huge numbers"},
    {RANDOM, .n = 263000, .more.n = 999, .kind = MOST, .large = true},
    {RANDOM, .n = 10, .kind = ALL, .what = "everything to keep"},
    {ZEROS, .n = 5}, {RANDOM, .n = 19, .kind = ONE, .what = "one to keep"},
    {RANDOM, .n = 8192, .large = true},
    {RANDOM, .n = 1, .more.n = 299, .sweep = 40, .fuzz = true,
     .kinds = {NONE, MOST, EXTREME, ALL, ONE}, .any_size = true},
}};
