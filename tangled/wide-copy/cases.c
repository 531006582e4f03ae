/* Warp and Weave: tangled from book/15-measuring.nw. */
#include <math.h>
#include <stddef.h>

#include "../common/puzzle.h"

void wide_copy_cpu(const float *a, float *out, int n);
void wide_copy_gpu(const float *a, float *out, int n);

#define WIDE "Move four floats at a time, through pointers to float4."
#define CLOSE "Let neighbouring lanes take neighbouring vectors."

static const struct budget wide = {.optimised = true, .rates = {
    {"global_load.bytes", "global_load.requests", .least = 384,
     .what = "bytes a read", .advice = WIDE},
    {"global_store.bytes", "global_store.requests", .least = 384,
     .what = "bytes a write", .advice = WIDE},
    {"global_load.sectors", "global_load.requests", .most = 16,
     .what = "sectors a read", .advice = CLOSE},
    {"global_store.sectors", "global_store.requests", .most = 16,
     .what = "sectors a write", .advice = CLOSE},
}};

enum { PRECISE = 1, SIGNED_ZEROS, INFINITE, NANS };

/* A tolerance cannot tell 0 from -0, or compare infinities. */
static struct cell look_at_sign(const struct array *array, int i)
{
    struct array plain = *array;
    plain.look = NULL;
    struct cell cell = look_at(&plain, i);
    cell.right = cell.actual == cell.expected &&
                 !signbit(cell.actual) == !signbit(cell.expected);
    return cell;
}

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", 1, s.n);
    if (s.kind == PRECISE)
        draw_floats(t, a, s.n, -1e5f, 1e5f);
    for (int i = 0; s.kind == NANS && i < s.n; i++)
        a[i] = NAN;
    for (int i = 0; s.kind == SIGNED_ZEROS && i < s.n; i++)
        a[i] = i % 3 ? -0.0f : 0.0f;
    for (int i = 0; s.kind == INFINITE && i < s.n; i++)
        a[i] = i % 2 ? -INFINITY : INFINITY;
    struct array out = output(t, "out", 1, s.n);
    t->arrays[1].holds_ints = s.kind == NANS; /* no NaN equals another */
    if (s.kind == SIGNED_ZEROS || s.kind == INFINITE)
        t->arrays[1].look = look_at_sign;
    wide_copy_cpu(a, out.expected, s.n);
    wide_copy_gpu(a, out.actual, s.n);
    t->arrays[1].tolerance = 1e-30; /* a copy rounds nothing */
    if (s.n > 2000)
        t->budget = wide;
}

const struct puzzle puzzle = {"wide-copy", play, {
    {COUNTING, .n = 10}, {RANDOM, .n = 1},    {RANDOM, .n = 3},
    {RANDOM, .n = 257},  {RANDOM, .n = 2048}, {RANDOM, .n = 4099},
    {RANDOM, .n = 2},    {RANDOM, .n = 4},    {RANDOM, .n = 5},
    {RANDOM, .n = 7},    {RANDOM, .n = 255},  {RANDOM, .n = 256},
    {RANDOM, .n = 258, .more.n = 999},
    {RANDOM, .n = 23, .kind = PRECISE, .what = "large numbers"},
    {RANDOM, .n = 263003, .more = {.n = 999, .step = 4}, .large = true},
    {RANDOM, .n = 11, MINUTE}, {RANDOM, .n = 2047},
    {RANDOM, .n = 2001}, {RANDOM, .n = 2302},
    {RANDOM, .n = 2176},
    {ZEROS, .n = 263, .kind = SIGNED_ZEROS, .what = "zeros of both signs"},
    {ZEROS, .n = 7, .kind = INFINITE, .what = "infinities"},
    {ZEROS, .n = 267, .kind = NANS, .what = "NaNs, with out shown as bits"},
    {RANDOM, .n = 1, .more.n = 2999,
     .sweep = 32, .fuzz = true, .kinds = {PRECISE}, .any_size = true},
    {RANDOM, .n = 256, .more = {.n = 3840, .step = 256},
     .sweep = 8, .fuzz = true,
     .kinds = {PRECISE}, .any_size = true},
}};
