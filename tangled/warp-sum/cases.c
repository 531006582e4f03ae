/* Warp and Weave: tangled from book/10-inside-a-warp.nw. */
#include "../common/sentinels.h"

void warp_sum_cpu(const float *a, float *out, int n);
void warp_sum_gpu(const float *a, float *out, int n);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", 1, s.n, 32);
    plant_gaps(t, a, s.n, 32);
    make_faint(t, a, s.n);
    plant_billions(t, a, s.n);
    plant_lowest(t, a, s.n);
    struct array out = output(t, "out", 1, (s.n + 31) / 32);
    warp_sum_cpu(a, out.expected, s.n);
    warp_sum_gpu(a, out.actual, s.n);
    t->budget = (struct budget){.reads = 1, .writes = 1, .limits = {
        {"most.shared_writes", 0, "writes of shared memory"},
        {"most.atomics", 0, "atomics"},
        {"most.additions", 6, "additions"},
    }};
}

const struct puzzle puzzle = {"warp-sum", play, {
    {COUNTING, .n = 8}, {COUNTING, .n = 40}, {RANDOM, .n = 1},
    {RANDOM, .n = 128}, {RANDOM, .n = 211},
    {RANDOM, .n = 2}, {RANDOM, .n = 3}, {RANDOM, .n = 17}, {RANDOM, .n = 31},
    {RANDOM, .n = 32}, {RANDOM, .n = 33}, {RANDOM, .n = 63}, {RANDOM, .n = 65},
    {RANDOM, .n = 96}, {RANDOM, .n = 97, .more.n = 60, FINE},
    {RANDOM, .n = 257, .more.n = 60, VAST},
    {RANDOM, .n = 100000, .large = true},
    {RANDOM, .n = 70, MINUTE}, {ZEROS, .n = 40}, {RANDOM, .n = 40, GREATEST},
    {RANDOM, .n = 3, GREATEST}, {RANDOM, .n = 112},
    {RANDOM, .n = 403, GAPS},
    {RANDOM, .n = 2, GREATEST}, /* the giant is first */
    {RANDOM, .n = 70, FAINT},
    {RANDOM, .n = 70, BILLIONS},
    {RANDOM, .n = 1, .more.n = 399, MINUTE, .sweep = 32, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT, NEAR_MAX}, .any_size = true},
    {RANDOM, .n = 41, DEEPEST},
}};
