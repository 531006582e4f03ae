/* Warp and Weave: tangled from book/20-attention.nw. */
#include "../common/puzzle.h"

void layernorm_cpu(const float *a, float *out, int rows, int cols);
void layernorm_gpu(const float *a, float *out, int rows, int cols);

enum { SMALL = 1, WIDE, FLAT, OUTLIER, GREAT, STRIPED, NARROW, PERIODIC };

/* n moves the rows from zero. Without it, every third row is so narrow that
   epsilon matters. */
static float element(struct size s, float given, int row)
{
    if (s.fill == COUNTING)
        return (float)s.n + 2 * given + 1;
    if (s.n == 0)
        return row % 3 == 2 ? given / 1024 : given;
    return given + (float)(row % 2 == 0 ? s.n : -s.n);
}

static void adjust(struct trial *t, float *row, struct size s)
{
    if (s.kind == WIDE)
        draw_floats(t, row, s.cols, -1e5f, 1e5f);
    /* Not at either end, where an answer may fairly look for its shift. */
    if (s.kind == OUTLIER)
        row[s.cols - 3] += 1000;
    for (int col = 0; s.kind == SMALL && col < s.cols; col++)
        row[col] /= 1024;
    for (int col = 0; s.kind == NARROW && col < s.cols; col++)
        row[col] *= 0x1p-24f;
    for (int col = 0; s.kind == GREAT && col < s.cols; col++)
        row[col] *= 0x1p30f;
    for (int col = 0; s.kind == STRIPED && col < s.cols; col++)
        row[col] += (float)(col % 32 + 8 * (col % 2));
    for (int col = 0; s.kind == FLAT && col < s.cols; col++)
        row[col] = row[0];
    for (int col = 32; s.kind == PERIODIC && col < s.cols; col++)
        row[col] = row[col - 32];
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
    float *a = input(t, "a", s.rows, s.cols);
    for (int i = 0; i < s.rows * s.cols; i++)
        a[i] = element(s, a[i], i / s.cols);
    for (int i = 0; i < s.rows * s.cols; i += s.cols)
        adjust(t, a + i, s);
    struct array out = output(t, "out", s.rows, s.cols);
    layernorm_cpu(a, out.expected, s.rows, s.cols);
    layernorm_gpu(a, out.actual, s.rows, s.cols);
    /* Near 10,000, floats are a thousandth apart. In a flat row, any rounding
       of the mean is divided by the root of epsilon. */
    bool flat = s.kind == FLAT || s.cols == 1 || t->fuzzed;
    double centred = s.cols > 1024 ? 1e-4 : 1e-5;
    t->arrays[1].tolerance = flat ? 2e-3 : s.n ? 2e-7 * s.n : centred;
    if (s.cols % 128 == 0)
        t->budget = two_passes(s.cols);
}

const struct puzzle puzzle = {"layernorm", play, {
    {COUNTING, .rows = 1, .cols = 4, .names = {.n = "offset"}},
    {COUNTING, .rows = 1, .cols = 4, .n = 10000},
    {RANDOM, .rows = 2, .cols = 1},
    {RANDOM, .rows = 7, .cols = 33},
    {RANDOM, .rows = 3, .cols = 301},
    {RANDOM, .rows = 5, .cols = 77, .n = 10000},
    {RANDOM, .rows = 4, .cols = 1024, .n = 10000},
    {COUNTING, .rows = 3, .cols = 2}, {COUNTING, .rows = 3, .cols = 3},
    {RANDOM, .rows = 3, .cols = 31},  {RANDOM, .rows = 3, .cols = 32},
    {RANDOM, .rows = 3, .cols = 128},
    {RANDOM, .rows = 2, .cols = 34, .n = 1000, .more = {.rows = 9, .cols = 90}},
    {RANDOM, .rows = 2, .cols = 65, .n = 100000},
    {RANDOM, .rows = 2, .cols = 40, .n = 10000, .kind = SMALL,
     .what = "then divided by 1024"},
    {RANDOM, .rows = 2, .cols = 50, .kind = WIDE, .what = "large numbers"},
    {RANDOM, .rows = 3, .cols = 35, .kind = FLAT, .what = "flat rows"},
    {RANDOM, .rows = 2, .cols = 66001, .n = 3000, .more.cols = 10,
     .kind = OUTLIER, .what = "a late outlier", .large = true},
    {RANDOM, .rows = 2000, .cols = 33, .n = 1000, .large = true},
    {RANDOM, .rows = 2, .cols = 40, .n = 10000, .kind = GREAT,
     .what = "then multiplied by 2 to the 30"},
    {RANDOM, .rows = 1, .cols = 102400, .n = 3000, .kind = STRIPED,
     .what = "a different mean in each lane", .large = true},
    {RANDOM, .rows = 4, .cols = 7, .n = 10000},
    {RANDOM, .rows = 3, .cols = 192, .n = 10000, .kind = PERIODIC,
     .what = "one value in each lane"},
    {RANDOM, .rows = 3, .cols = 384, .kind = FLAT, .what = "flat rows"},
    {RANDOM, .rows = 2, .cols = 36, .kind = NARROW,
     .what = "a variance far below epsilon"},
    {RANDOM, .rows = 4, .cols = 19, .n = 10000},
    /* By chance, a shorter row could be too nearly flat for the tolerance. */
    {RANDOM, .rows = 1, .cols = 24, .more = {.rows = 4, .cols = 400},
     .sweep = 24, .fuzz = true, .kinds = {WIDE, FLAT}},
    {RANDOM, .rows = 1, .cols = 24, .more = {.rows = 4, .cols = 400},
     .n = 10000, .sweep = 24,
     .kinds = {SMALL, OUTLIER, GREAT, STRIPED, PERIODIC}},
    {RANDOM, .rows = 1, .cols = 401, .n = 3000, .more.cols = 1699, .sweep = 24},
    {RANDOM, .rows = 1, .cols = 2176, .n = 3000, .sweep = 8,
     .more = {.cols = 6016, .step = 128}},
    /* Epsilon matters in long rows too. */
    {RANDOM, .rows = 3, .cols = 1100},
    {RANDOM, .rows = 3, .cols = 4200, .large = true},
}};
