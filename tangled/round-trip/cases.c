/* Warp and Weave: tangled from book/01-host.nw. */
#include <string.h>

#include "../common/puzzle.h"

void round_trip_cpu(const float *a, float *out, int n);
void round_trip_gpu(const float *a, float *out, int n);

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", 1, s.n), offset = (float)s.kind;
    if (s.kind == 2 || s.kind == -2) /* beyond any large starting value */
        offset *= 5e37f;
    if (s.kind) {
        draw_floats(t, a, s.n, offset, 2 * offset);
        a[s.n - 1] = 3 * offset; /* the last element counts */
    }
    float local[300]; /* gpusim notices a copy that runs far past this */
    if (s.n * sizeof *a == sizeof local)
        a = memcpy(local, a, sizeof local);
    /* A third element shows up a copy that brings back too much. */
    struct array out = output(t, "out", 1, s.kind ? 3 : 2);
    round_trip_cpu(a, out.expected, s.n);
    if (s.cols > 0) /* nothing may be kept from an earlier call */
        round_trip_gpu(a, out.actual, s.cols);
    round_trip_gpu(a, out.actual, s.n);
    t->arrays[1].tolerance = 1e-60; /* a choice rounds nothing */
}

const struct puzzle puzzle = {"round-trip", play, {
    {COUNTING, .n = 4}, {RANDOM, .n = 1}, {RANDOM, .n = 7}, {RANDOM, .n = 300},
    {RANDOM, .n = 2},
    {RANDOM, .n = 257, .more.n = 99, .kind = 1000000, .what = "far above 0"},
    {RANDOM, .n = 1025, .more.n = 99, .kind = -1000000, .what = "far below 0"},
    {RANDOM, .n = 70000, .kind = 1, .large = true},
    {RANDOM, .n = 6, MINUTE}, {ZEROS, .n = 3},
    {COUNTING, .n = 9, .cols = 2, .what = "a second call"},
    {RANDOM, .n = 69999, .kind = -1, .large = true},
    {RANDOM, .n = 16384, .large = true},
    {RANDOM, .n = 1, .more.n = 399,
     .sweep = 8, .fuzz = true, .kinds = {1000000, -1000000}, .any_size = true},
    {RANDOM, .n = 5, .kind = 2, .what = "near the greatest float"},
    {RANDOM, .n = 5, .kind = -2, .what = "near the lowest float"},
}};
