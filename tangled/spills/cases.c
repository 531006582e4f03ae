/* Warp and Weave: tangled from book/21-building.nw. */
#include "../common/puzzle.h"

#define FRAMES 100
#define DROP 10

void spills_cpu(const float *a, float *out, int n);
void spills_gpu(const float *a, float *out, int n);

enum { TIES = 1, STREAKS, DARK, SATURATED, FLASHES };

/* With STREAKS, pixel i has from 0 to 12 vast values, from frame i onwards. */
static float exposure(struct trial *t, float drawn, int f, int i)
{
    if (t->size.fill == COUNTING)
        return i == 0 ? (float)f : f == 40 ? 1000.0f : 2.0f;
    if (t->size.kind == TIES)
        return (float)(draw_below(t, 4 + i % 9 * 4) ? draw_below(t, 2) : 7);
    if (t->size.kind == STREAKS && (f + FRAMES - i % FRAMES) % FRAMES < i % 13)
        return 1e9f - 1e6f * drawn;
    int period = 2 + i % 9; /* of the flashes of a tumbling satellite */
    if (t->size.kind == FLASHES && f % period == 0 && f / period < DROP)
        return i < 9 ? 1e6f + drawn : (100 + drawn) * (float)(1 << (i - 7));
    if (t->size.kind == FLASHES && i >= 9) /* of every size, on a dark sky */
        return drawn / 1000;
    if (t->size.tiny)
        return drawn * 0x1p-50f;
    if (t->size.kind == SATURATED)
        return drawn < 10 * (float)(i % 10 + 1) ? 1e9f : drawn;
    return t->size.kind == DARK ? drawn / 100 * (float)i : drawn;
}

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", FRAMES, s.n);
    draw_floats(t, a, FRAMES * s.n, 0, 100);
    for (int j = 0; j < FRAMES * s.n; j++)
        a[j] = exposure(t, a[j], j / s.n, j % s.n);
    struct array out = output(t, "out", 1, s.n);
    spills_cpu(a, out.expected, s.n);
    spills_gpu(a, out.actual, s.n);
    t->budget = (struct budget){.reads = FRAMES, .writes = 1, .optimised = true,
                                .resources = {.registers = 64}};
}

const struct puzzle puzzle = {"spills", play, {
    {COUNTING, .n = 2}, {RANDOM, .n = 1}, {RANDOM, .n = 256},
    {RANDOM, .n = 257, .more.n = 99},
    {RANDOM, .n = 9, .kind = TIES, .what = "equal values"},
    {RANDOM, .n = 4, .kind = DARK, .what = "a dark sky"},
    {RANDOM, .n = 101, .more.n = 9, .kind = STREAKS, .what = "bright streaks"},
    {RANDOM, .n = 1000, .large = true},
    {RANDOM, .n = 10, .kind = SATURATED, .what = "saturated pixels"},
    {RANDOM, .n = 128}, {RANDOM, .n = 3, MINUTE},
    {RANDOM, .n = 27, .kind = FLASHES, .what = "regular flashes"},
    {RANDOM, .n = 1, .more.n = 299, .sweep = 16, .fuzz = true,
     .kinds = {TIES, STREAKS, DARK, SATURATED}, .any_size = true},
}};
