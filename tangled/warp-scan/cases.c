/* Warp and Weave: tangled from book/10-inside-a-warp.nw. */
#include "../common/sentinels.h"

void warp_scan_cpu(const float *a, float *out, int n);
void warp_scan_gpu(const float *a, float *out, int n);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", 1, s.n, 32);
    plant_gaps(t, a, s.n, 32);
    make_faint(t, a, s.n);
    plant_billions(t, a, s.n);
    plant_lowest(t, a, s.n);
    make_subnormal(t, a, s.n);
    for (int i = 0; s.kind == BELOW_MIN && i < s.n; i++)
        a[i] = i < 32 ? -fabsf(a[i]) : fabsf(a[i]); /* one sign in a warp */
    struct array out = output(t, "out", 1, s.n);
    warp_scan_cpu(a, out.expected, s.n);
    warp_scan_gpu(a, out.actual, s.n);
    t->budget = (struct budget){.reads = 1, .writes = 1, .limits = {
        {"most.shared_writes", 0, "writes of shared memory"},
        {"most.atomics", 0, "atomics"},
        {"most.additions", 10, "additions"},
    }};
}

const struct puzzle puzzle = {"warp-scan", play, {
    {COUNTING, .n = 8}, {ONES, .n = 35}, {RANDOM, .n = 1},
    {RANDOM, .n = 128}, {RANDOM, .n = 211},
    {RANDOM, .n = 2}, {RANDOM, .n = 3}, {RANDOM, .n = 17}, {RANDOM, .n = 31},
    {RANDOM, .n = 32}, {RANDOM, .n = 33}, {RANDOM, .n = 63}, {RANDOM, .n = 65},
    {RANDOM, .n = 96}, {RANDOM, .n = 97, .more.n = 60, FINE},
    {RANDOM, .n = 257, .more.n = 60, VAST},
    {RANDOM, .n = 100000, .large = true},
    {RANDOM, .n = 40, UNEVEN},
    {RANDOM, .n = 40, MINUTE}, {RANDOM, .n = 40, GREATEST},
    {RANDOM, .n = 32, UNEVEN_END}, {RANDOM, .n = 112},
    {RANDOM, .n = 403, GAPS},
    {RANDOM, .n = 40, FAINT},
    {RANDOM, .n = 40, BILLIONS},
    {RANDOM, .n = 1, .more.n = 399, MINUTE, .sweep = 48, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT, ONE_GIANT, NEAR_MAX, LAST_GIANT},
     .any_size = true},
    {RANDOM, .n = 41, DEEPEST},
    {RANDOM, .n = 60, SUBNORMALS},
}};
