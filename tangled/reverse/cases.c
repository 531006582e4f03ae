/* Warp and Weave: tangled from book/06-memory.nw. */
#include "../common/sentinels.h"

void reverse_cpu(const float *a, float *out, int n);
void reverse_gpu(const float *a, float *out, int n);

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", 1, s.n, 1);
    plant_extremes(t, a, s.n);
    plant_gaps(t, a, s.n, 8);
    make_faint(t, a, s.n);
    make_subnormal(t, a, s.n);
    struct array out = output(t, "out", 1, s.n);
    reverse_cpu(a, out.expected, s.n);
    reverse_gpu(a, out.actual, s.n);
    t->arrays[1].tolerance = 1e-60; /* a copy rounds nothing */
    t->budget = (struct budget){.reads = 1, .writes = 1, .via_shared = true,
                                .own_index = true, .hands_over = true};
}

const struct puzzle puzzle = {"reverse", play, {
    {COUNTING, .n = 8}, {COUNTING, .n = 11}, {RANDOM, .n = 1},
    {RANDOM, .n = 24},  {RANDOM, .n = 101},
    {RANDOM, .n = 2}, {RANDOM, .n = 7}, {RANDOM, .n = 12}, {RANDOM, .n = 22},
    {RANDOM, .n = 9, .more.n = 20, FINE}, {RANDOM, .n = 33, .more.n = 20, VAST},
    {RANDOM, .n = 99999, .large = true},
    {RANDOM, .n = 13, MINUTE}, {RANDOM, .n = 8, UNEVEN},
    {RANDOM, .n = 14, SENTINELS}, {RANDOM, .n = 17},
    {RANDOM, .n = 29, GAPS},
    {RANDOM, .n = 13, FAINT},
    {RANDOM, .n = 13, SUBNORMALS},
    {RANDOM, .n = 1, .more.n = 199, MINUTE, .sweep = 24, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT, ONE_GIANT, LIKE_PADDING},
     .any_size = true},
}};
