/* Warp and Weave: tangled from book/26-precision.nw. */
#include <math.h>

#include "../common/puzzle.h"

void fp8_scale_cpu(const float *a, float *q, float *scales, int n);
void fp8_scale_gpu(const float *a, float *q, float *scales, int n);

enum { OUTLIERS = 1, GAPS, BRINK, SPREAD, EVERY_SCALE, EVERY_TIE, STEEP };

/* The least, the greatest, and then each boundary and a value just past it. */
static float amax_of(int group)
{
    if (group < 2)
        return group == 0 ? 1.0001e-30f : 0.9999e30f;
    return ldexpf(group % 2 ? 448.01f : 448, group / 2 - 109);
}

/* E4M3 has 126 ties. Gives each in turn, and the floats on either side. */
static float near_tie(int i)
{
    int code = i / 3 % 126, power = code < 8 ? 0 : code / 8 - 1;
    float tie = ldexpf((float)(code - 8 * power) + 0.5f, power - 9);
    return i % 3 == 0 ? tie : nextafterf(tie, i % 3 == 1 ? 0 : 448);
}

/* Of the element at `place` in its group. */
static float number(struct size s, float random, int group, int place)
{
    static const float brinks[] = {448, 448.005f, -512, 510,
                                   -7,  7.03125f, 256};
    if (s.kind == OUTLIERS && place == group % 32)
        return group < 32 ? -9000 : 70000;
    if (s.kind == GAPS)
        return group % 3 == 1 ? 0 : -fabsf(random);
    /* Just above a tie, where rounding twice would land. */
    if (s.kind == BRINK && group == 0 && place == 6)
        return 17.001f;
    if (s.kind == BRINK)
        return place == 5 ? brinks[group % 7] : random / 2;
    if (s.kind == EVERY_TIE)
        return place == 31 ? 448
                           : copysignf(near_tie(31 * group + place), random);
    if (s.kind == SPREAD)
        return ldexpf(random + copysignf(1, random), group % 9 * 24 - 96);
    if (s.kind == STEEP)
        return ldexpf(random + copysignf(1, random),
                      96 - 6 * place - group % 6);
    if (s.kind == EVERY_SCALE && place == group % 32)
        return -amax_of(group);
    if (s.kind == EVERY_SCALE)
        return random > 0 ? amax_of(group) : random > -4 ? 0 : -0.0f;
    return random;
}

static struct budget one_pass(int n)
{
    int warps = (n + 127) / 128;
    return (struct budget){.optimised = true, .rates = {
        {"global_load.requests", .most = warps, .what = "requests to read",
         .advice = "Read a float4, and keep it until you know its scale."},
        {"global_store.requests", .most = 2 * warps,
         .what = "requests to write",
         .advice = "Write four bytes at once, as an __nv_fp8x4_e4m3."}}};
}

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", 1, s.n);
    if (s.fill == RANDOM)
        draw_floats(t, a, s.n, -8, 8);
    for (int i = 0; i < s.n; i++)
        a[i] = number(s, a[i], i / 32, i % 32);
    struct array q = output(t, "q", 1, s.n);
    struct array scales = output(t, "scales", 1, s.n / 32);
    t->arrays[1].tolerance = t->arrays[2].tolerance = 1e-40;
    fp8_scale_cpu(a, q.expected, scales.expected, s.n);
    fp8_scale_gpu(a, q.actual, scales.actual, s.n);
    t->budget = one_pass(s.n);
}

const struct puzzle puzzle = {"fp8-scale", play, {
    {COUNTING, .n = 32},
    {RANDOM, .n = 224, .kind = BRINK, .what = "values at or near a boundary"},
    {RANDOM, .n = 96, .kind = GAPS, .what = "negative values, and zeros"},
    {RANDOM, .n = 288, .kind = SPREAD, .what = "groups of all sizes"},
    {RANDOM, .n = 544, .more = {.n = 320, .step = 32}},
    {RANDOM, .n = 2048, .kind = OUTLIERS, .what = "an outlier in each group"},
    {RANDOM, .n = 20000, .large = true},
    {RANDOM, .n = 12800, .kind = EVERY_SCALE, .large = true,
     .what = "every scale from the least to the greatest"},
    {RANDOM, .n = 384, .large = true},
    {RANDOM, .n = 192, .kind = STEEP, .large = true,
     .what = "elements of all sizes in each group"},
    {RANDOM, .n = 1600, .kind = EVERY_TIE, .large = true,
     .what = "values at or next to every tie"},
    {RANDOM, .n = 32, .more = {.n = 1248, .step = 32},
     .sweep = 48, .fuzz = true,
     .kinds = {OUTLIERS, GAPS, BRINK, SPREAD, EVERY_SCALE, STEEP}},
}};
