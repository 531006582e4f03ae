/* Warp and Weave: tangled from book/02-threads.nw. */
#include "../common/sentinels.h"

void zip_cpu(const float *a, const float *b, float *out, int n);
void zip_gpu(const float *a, const float *b, float *out, int n);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", 1, s.n, 1);
    float *b = wide_input(t, "b", 1, s.n, 1);
    make_faint(t, a, s.n);
    make_faint(t, b, s.n);
    make_subnormal(t, a, s.n);
    make_subnormal(t, b, s.n);
    plant_limits(t, a, s.n, EXTREME_A);
    plant_limits(t, b, s.n, EXTREME_B);
    spread_scales(t, s.n % 2 ? a : b, s.n);
    struct array out = output(t, "out", 1, s.n);
    zip_cpu(a, b, out.expected, s.n);
    zip_gpu(a, b, out.actual, s.n);
    t->budget = (struct budget){.reads = 2, .writes = 1};
}

const struct puzzle puzzle = {"zip", play, {
    {COUNTING, .n = 4}, {RANDOM, .n = 1}, {RANDOM, .n = 5}, {RANDOM, .n = 333},
    {RANDOM, .n = 33, .more.n = 200, FINE},
    {RANDOM, .n = 257, .more.n = 700, VAST}, {RANDOM, .n = 1024},
    {RANDOM, .n = 300, MINUTE}, {RANDOM, .n = 9, FAINT},
    {RANDOM, .n = 20, SUBNORMALS},
    {RANDOM, .n = 1, .more.n = 1023, MINUTE, .sweep = 16, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT}},
    {RANDOM, .n = 34, LIMITS_IN_A}, {RANDOM, .n = 34, LIMITS_IN_B},
    {RANDOM, .n = 93, SPREAD}, {RANDOM, .n = 62, SPREAD},
}};
