/* Warp and Weave: tangled from book/20-attention.nw. */
#include <float.h>
#include <math.h>

#include "../common/puzzle.h"

void softmax_cpu(const float *a, float *out, int rows, int cols);
void softmax_gpu(const float *a, float *out, int rows, int cols);

enum { EXTREME = 1, PEAKS, BRINK, FAINT, STEEP, LOWEST, LEAP, MIXED, SHELF };

/* Rows near 0, near 1000, near -1000, and with a middle 1000 above the ends.
   With PEAKS, each row has one great logit, in a column of its own. */
static float logit(struct size s, float random, int row, int col)
{
    float heights[] = {0, 1000, -1000, 3 * col / s.cols == 1 ? 1000 : 0};
    float extremes[] = {-2e4f, -3.402e38f, 3e38f, col % 2 ? 3e38f : -3e38f};
    if (s.kind == MIXED) /* four rows of each of the other kinds */
        s.kind = EXTREME + row / 4;
    if (s.kind == PEAKS)
        return random + (col == s.cols - 1 - row ? 1000.0f : 0);
    if (s.kind == BRINK)
        return random + (row % 2 == 0 ? 85.0f : -105.0f);
    if (s.kind == FAINT)
        return col == s.cols / 2 ? 16.0f + (float)row : random / 64;
    if (s.kind == STEEP)
        return (random + (row % 2 == 0 ? 9.0f : -9.0f)) * 1e37f;
    if (s.kind == LOWEST)
        return -FLT_MAX;
    if (s.kind == SHELF) /* each exponential is finite, but not their sum */
        return col < 32 ? 0 : 79.75f + 2.5f * (float)row + random / 64;
    if (s.kind == LEAP)
        return col < 32 ? 0 : 87.5f + random / 64;
    return (s.kind == EXTREME ? extremes : heights)[row % 4] + random / 4;
}

/* Counts the bytes used of each sector, so as to be fair to wide loads. */
static struct budget two_passes(int cols)
{
    const char *advice = "Let neighbouring lanes take neighbouring columns.";
    int reads = cols / 16 + 2;
    return (struct budget){
        .optimised = true, .writes = cols / 32,
        .limits = {{"most.shared_writes", 0, "writes of shared memory"},
                   {"local_store.bytes", 0, "bytes put in local memory"}},
        .rates = {{"most.global_reads", .most = reads,
                   .what = "global reads by a thread",
                   .advice = "Learn all that you need of the row in one pass."},
                  {"global_load.bytes", "global_load.sectors", .least = 28,
                   .what = "bytes read a sector", .advice = advice},
                  {"global_store.bytes", "global_store.sectors", .least = 28,
                   .what = "bytes written a sector", .advice = advice}}};
}

static void play(struct trial *t, struct size s)
{
    static const float example[] = {1, 3, 2, 5};
    float *a = input(t, "a", s.rows, s.cols);
    for (int i = 0; i < s.rows * s.cols; i++)
        a[i] = s.fill == COUNTING ? example[i % 4]
                                  : logit(s, a[i], i / s.cols, i % s.cols);
    struct array out = output(t, "out", s.rows, s.cols);
    softmax_cpu(a, out.expected, s.rows, s.cols);
    softmax_gpu(a, out.actual, s.rows, s.cols);
    /* Scale the tolerance to the largest probability */
    /* expf and some forty roundings come to a few parts in a million. A longer
       row has more. */
    float largest = 0;
    for (int i = 0; i < s.rows * s.cols; i++)
        largest = fmaxf(largest, out.expected[i]);
    t->arrays[1].tolerance = (s.cols > 1024 ? 2e-4 : 1e-5) * largest;
    if (s.cols % 128 == 0)
        t->budget = two_passes(s.cols);
}

const struct puzzle puzzle = {"softmax", play, {
    {COUNTING, .rows = 1, .cols = 4}, {RANDOM, .rows = 3, .cols = 3},
    {RANDOM, .rows = 2, .cols = 1},   {RANDOM, .rows = 7, .cols = 33},
    {RANDOM, .rows = 5, .cols = 301}, {RANDOM, .rows = 4, .cols = 1024},
    {RANDOM, .rows = 5, .cols = 2},   {RANDOM, .rows = 4, .cols = 31},
    {RANDOM, .rows = 4, .cols = 32},  {RANDOM, .rows = 3, .cols = 128},
    {RANDOM, .rows = 4, .cols = 34, .more = {.rows = 9, .cols = 90}},
    {RANDOM, .rows = 4, .cols = 3, .kind = EXTREME, .what = "extreme logits"},
    {RANDOM, .rows = 4, .cols = 70, .kind = EXTREME, .what = "extreme logits"},
    {RANDOM, .rows = 35, .cols = 35, .kind = PEAKS,
     .what = "a maximum in each column"},
    {RANDOM, .rows = 2, .cols = 45, .kind = BRINK,
     .what = "logits at the limits of expf"},
    {RANDOM, .rows = 2, .cols = 65537, .more.cols = 99, .large = true},
    {RANDOM, .rows = 1, .cols = 66001, .kind = PEAKS, .large = true,
     .what = "the maximum last"},
    {RANDOM, .rows = 2000, .cols = 5, .large = true},
    {RANDOM, .rows = 2, .cols = 1000, .kind = FAINT,
     .what = "many logits of little weight"},
    {RANDOM, .rows = 2, .cols = 37, .kind = STEEP, .what = "logits far apart"},
    {RANDOM, .rows = 1, .cols = 66048, .large = true},
    {RANDOM, .rows = 1, .cols = 35, .kind = LOWEST, .what = "the lowest float"},
    {RANDOM, .rows = 1, .cols = 192, .kind = LEAP, .what = "a leap of 87.5"},
    {RANDOM, .rows = 28, .cols = 256, .kind = MIXED,
     .what = "extreme logits of many kinds"},
    {RANDOM, .rows = 3, .cols = 9000, .kind = SHELF, .large = true,
     .what = "many logits far above the first"},
    /* Not FAINT, whose terms a long serial sum would round away. */
    {RANDOM, .rows = 1, .cols = 1, .more = {.rows = 7, .cols = 399},
     .sweep = 24, .fuzz = true, .any_size = true,
     .kinds = {EXTREME, PEAKS, BRINK, STEEP, LOWEST, LEAP}},
    {RANDOM, .rows = 28, .cols = 1, .more.cols = 199, .kind = MIXED,
     .what = "extreme logits of many kinds", .sweep = 8, .fuzz = true},
    /* An answer may have a path for each range of lengths. */
    {RANDOM, .rows = 1, .cols = 401, .more.cols = 1699, .sweep = 24},
    {RANDOM, .rows = 1, .cols = 2176, .more = {.cols = 6016, .step = 128},
     .sweep = 12, .kinds = {LOWEST}},
    {RANDOM, .rows = 4, .cols = 1100, .kind = EXTREME,
     .what = "extreme logits"},
    {RANDOM, .rows = 4, .cols = 4200, .kind = EXTREME, .large = true,
     .what = "extreme logits"},
    {RANDOM, .rows = 4, .cols = 1152, .kind = EXTREME, .large = true,
     .what = "extreme logits"},
}};
