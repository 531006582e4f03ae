/* Warp and Weave: tangled from book/11-atomics.nw. */
#include "../common/puzzle.h"

#define BINS 4

void histogram_cpu(const int *a, int *out, int n);
void histogram_gpu(const int *a, int *out, int n);

enum { ALL = 1 };

static void play(struct trial *t, struct size s)
{
    static const int example[] = {2, 0, 2, 3, 2, 0, 1, 2};
    int *a = input_ints(t, "a", s.n, BINS);
    for (int i = 0; s.fill == COUNTING && i < s.n; i++)
        a[i] = example[i % 8];
    for (int i = 0; s.kind && i < s.n; i++)
        a[i] = s.kind - ALL;
    struct array out = output_ints(t, "out", BINS);
    histogram_cpu(a, out.expected_ints, s.n);
    histogram_gpu(a, out.actual_ints, s.n);
    int share = (s.n + 23) / 24;
    t->budget = (struct budget){.reads = share + 1, .writes = 1, .limits = {
        {"overwrites", 0, "stores that could undo another block's addition"},
    }};
}

const struct puzzle puzzle = {"histogram", play, {
    {COUNTING, .n = 8}, {COUNTING, .n = 26}, {RANDOM, .n = 1},
    {ONES, .n = 48},    {RANDOM, .n = 211},
    {RANDOM, .n = 2}, {RANDOM, .n = 3}, {RANDOM, .n = 9}, {RANDOM, .n = 23},
    {RANDOM, .n = 24}, {RANDOM, .n = 25}, {RANDOM, .n = 49, .more.n = 200},
    {ONES, .n = 800, .kind = ALL + 3, .what = "all 3"},
    {ONES, .n = 72, .kind = ALL + 0, .what = "all 0"},
    {RANDOM, .n = 70000, .more.n = 99, .large = true},
    {ONES, .n = 200000, .what = "all 1", .large = true},
    {ONES, .n = 200000, .kind = ALL + 0, .what = "all 0", .large = true},
    {ONES, .n = 200000, .kind = ALL + 2, .what = "all 2", .large = true},
    {ONES, .n = 200000, .kind = ALL + 3, .what = "all 3", .large = true},
    {RANDOM, .n = 1, .more.n = 799,
     .sweep = 24, .fuzz = true, .kinds = {ALL + 0, ALL + 3}},
    /* Each thread's count is just too much for a byte. */
    {ONES, .n = 6144, .kind = ALL + 1, .what = "all 1", .large = true},
}};
