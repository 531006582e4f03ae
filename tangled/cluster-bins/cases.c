/* Warp and Weave: tangled from book/29-hopper.nw. */
#include "../common/puzzle.h"

void cluster_bins_cpu(const int *a, int *out, int n);
void cluster_bins_gpu(const int *a, int *out, int n);

enum { BINS = 8, ALL = 1 };

static void play(struct trial *t, struct size s)
{
    static const int example[] = {6, 0, 2, 7, 6, 1, 5, 6};
    int *a = input_ints(t, "a", s.n, BINS);
    for (int i = 0; s.fill == COUNTING && i < s.n; i++)
        a[i] = example[i % 8];
    for (int i = 0; s.kind && i < s.n; i++)
        a[i] = s.kind - ALL;
    struct array out = output_ints(t, "out", BINS);
    cluster_bins_cpu(a, out.expected_ints, s.n);
    cluster_bins_gpu(a, out.actual_ints, s.n);
    /* One read is for out. If the shares are exact, a has none to spare. */
    t->budget = (struct budget){
        .reads = (s.n + 15) / 16 + 1, .writes = 1,
        .touch_once = s.n == 8 || s.n == 16,
        .limits = {{"shared_bytes", 16, "bytes of shared memory in a block"},
                   {"global_atomic.bytes", 64, "bytes of global atomics"}}};
}

const struct puzzle puzzle = {"cluster-bins", play, {
    {COUNTING, .n = 8}, {RANDOM, .n = 1}, {RANDOM, .n = 16}, {RANDOM, .n = 17},
    {RANDOM, .n = 49, .more.n = 200},
    {ONES, .n = 600, .kind = ALL + 0, .what = "all 0"},
    {ONES, .n = 35, .kind = ALL + 7, .what = "all 7"},
    {ONES, .n = 100000, .kind = ALL + 4, .what = "all 4", .large = true},
    {ONES, .n = 66000, .kind = ALL + 7, .what = "all 7", .large = true},
    {RANDOM, .n = 7, .large = true}, {RANDOM, .n = 9, .large = true},
    {RANDOM, .n = 24, .large = true}, {RANDOM, .n = 4096, .large = true},
    {RANDOM, .n = 1, .more.n = 47,
     .sweep = 24, .fuzz = true, .kinds = {ALL + 0, ALL + 7}},
    {RANDOM, .n = 49, .more.n = 1200,
     .sweep = 24, .fuzz = true, .kinds = {ALL + 0, ALL + 4}},
}};
