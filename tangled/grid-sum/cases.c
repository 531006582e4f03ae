/* Warp and Weave: tangled from book/11-atomics.nw. */
#include "../common/sentinels.h"

void grid_sum_cpu(const float *a, float *out, int n);
void grid_sum_gpu(const float *a, float *out, int n);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", 1, s.n, s.n);
    plant_gaps(t, a, s.n, 8);
    make_faint(t, a, s.n);
    plant_billions(t, a, s.n);
    plant_lowest(t, a, s.n);
    struct array out = output(t, "out", 1, 1);
    grid_sum_cpu(a, out.expected, s.n);
    grid_sum_gpu(a, out.actual, s.n);
    t->budget = (struct budget){.reads = 2, .writes = 1, .limits = {
        {"global_writes", (s.n + 7) / 8, "global writes by all threads"},
        {"overwrites", 0, "stores that could undo another block's addition"},
    }};
}

const struct puzzle puzzle = {"grid-sum", play, {
    {COUNTING, .n = 8}, {COUNTING, .n = 15}, {RANDOM, .n = 1},
    {RANDOM, .n = 24},  {RANDOM, .n = 211},
    {RANDOM, .n = 2}, {RANDOM, .n = 3}, {RANDOM, .n = 9}, {RANDOM, .n = 12},
    {RANDOM, .n = 13}, {RANDOM, .n = 14}, {RANDOM, .n = 1, FINE},
    {RANDOM, .n = 9, .more.n = 20, FINE}, {RANDOM, .n = 9, .more.n = 20, VAST},
    {RANDOM, .n = 1025, .more.n = 99}, {RANDOM, .n = 100000, .large = true},
    {RANDOM, .n = 21, MINUTE}, {RANDOM, .n = 13, GREATEST},
    {RANDOM, .n = 3, GREATEST},
    {RANDOM, .n = 197, GAPS},
    {RANDOM, .n = 2, GREATEST}, /* the giant is first */
    {RANDOM, .n = 21, FAINT},
    {RANDOM, .n = 21, BILLIONS},
    {RANDOM, .n = 1, .more.n = 399, MINUTE, .sweep = 32, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT, NEAR_MAX}},
    {RANDOM, .n = 13, DEEPEST},
}};
