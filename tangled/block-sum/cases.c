/* Warp and Weave: tangled from book/08-reductions.nw. */
#include "../common/sentinels.h"

void block_sum_cpu(const float *a, float *out, int n);
void block_sum_gpu(const float *a, float *out, int n);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", 1, s.n, 8);
    plant_gaps(t, a, s.n, 8);
    make_faint(t, a, s.n);
    plant_billions(t, a, s.n);
    plant_lowest(t, a, s.n);
    struct array out = output(t, "out", 1, (s.n + 7) / 8);
    block_sum_cpu(a, out.expected, s.n);
    block_sum_gpu(a, out.actual, s.n);
    t->budget = (struct budget){.reads = 1, .writes = 1, .limits = {
        {"most.additions", 4, "additions"}, {"most.atomics", 0, "atomics"},
    }};
}

const struct puzzle puzzle = {"block-sum", play, {
    {COUNTING, .n = 8}, {COUNTING, .n = 15}, {RANDOM, .n = 1},
    {RANDOM, .n = 24},  {RANDOM, .n = 43},
    {RANDOM, .n = 2}, {RANDOM, .n = 3}, {RANDOM, .n = 9}, {RANDOM, .n = 12},
    {RANDOM, .n = 13}, {RANDOM, .n = 14}, {RANDOM, .n = 17, .more.n = 40, FINE},
    {RANDOM, .n = 257, .more.n = 40, VAST},
    {RANDOM, .n = 100000, .large = true},
    {RANDOM, .n = 21, MINUTE}, {ZEROS, .n = 11}, {RANDOM, .n = 13, GREATEST},
    {RANDOM, .n = 3, GREATEST},
    {RANDOM, .n = 197, GAPS},
    {RANDOM, .n = 2, GREATEST}, /* the giant is first */
    {RANDOM, .n = 21, FAINT},
    {RANDOM, .n = 21, BILLIONS},
    {RANDOM, .n = 1, .more.n = 199, MINUTE, .sweep = 24, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT, NEAR_MAX}, .any_size = true},
    {RANDOM, .n = 13, DEEPEST},
}};
