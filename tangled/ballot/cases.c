/* Warp and Weave: tangled from book/10-inside-a-warp.nw. */
#include "../common/sentinels.h"

void ballot_cpu(const float *a, float *out, int n);
void ballot_gpu(const float *a, float *out, int n);

enum { FEW = LIKE_PADDING + 1, ALL, RUNS, STRIPES };

static void play(struct trial *t, struct size s)
{
    static const float example[] = {3, -1, 4, -1, -5, 9, 2, -6};
    float *a = wide_input(t, "a", 1, s.n, 1);
    for (int i = 0; i < s.n; i++)
        if (s.fill == COUNTING)
            a[i] = example[i % 8];
        else if (s.kind == ALL)
            a[i] += 9;
        else if (s.kind == RUNS) /* each warp changes sign at another lane */
            a[i] += (i % 32 < i / 32 % 32) == (i < 1024) ? 9 : -9;
        else if (s.kind == STRIPES) /* 1 to 16 lanes wide, in either order */
            a[i] += (i >> i / 64 & 1) == i / 32 % 2 ? 9 : -9;
        else if (s.kind == FEW)
            a[i] = i % 63 == 0 || i == 31 ? 1e-40f : i % 2 ? -1e-40f : -0.0f;
        else if (s.fill == RANDOM && i % 13 == 5)
            a[i] = 0;
    plant_extremes(t, a, s.n);
    struct array out = output(t, "out", 1, s.n);
    ballot_cpu(a, out.expected, s.n);
    ballot_gpu(a, out.actual, s.n);
    t->arrays[1].tolerance = 1e-60; /* a copy rounds nothing */
    int warps = 2 * ((s.n + 63) / 64);
    t->budget = (struct budget){.reads = 1, .writes = 1, .limits = {
        {"most.shared_writes", 0, "writes of shared memory"},
        {"most.atomics", 0, "atomics"},
        {"own_instructions", 200 * warps, "instructions of all warps"},
    }};
}

const struct puzzle puzzle = {"ballot", play, {
    {COUNTING, .n = 8}, {RANDOM, .n = 64}, {ONES, .n = 33},
    {RANDOM, .n = 211},
    {RANDOM, .n = 1}, {RANDOM, .n = 2}, {RANDOM, .n = 31}, {RANDOM, .n = 32},
    {RANDOM, .n = 65}, {RANDOM, .n = 96}, {RANDOM, .n = 97, .more.n = 60, FINE},
    {RANDOM, .n = 257, .more.n = 60, VAST},
    {RANDOM, .n = 160, .kind = FEW, .what = "a few tiny elements to keep"},
    {RANDOM, .n = 100000, .large = true},
    {RANDOM, .n = 70, SENTINELS},
    {RANDOM, .n = 144, .kind = ALL, .what = "everything to keep"},
    {RANDOM, .n = 2048, .kind = RUNS, .what = "one run to keep in each warp"},
    {RANDOM, .n = 1, .more.n = 399, .sweep = 48, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT, LIKE_PADDING, FEW, ALL},
     .any_size = true},
    {RANDOM, .n = 320, .kind = STRIPES, .what = "signs that alternate"},
}};
