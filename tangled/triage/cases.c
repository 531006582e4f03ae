/* Warp and Weave: tangled from book/21-building.nw. */
#include "../common/puzzle.h"

void triage_cpu(const float *a, float *out, int rows, int cols);
void triage_gpu(const float *a, float *out, int rows, int cols);

static struct budget budget_for(int tiles)
{
    const char *banks = "Which banks do the lanes of one request fall in?";
    return (struct budget){.optimised = true, .rates = {
        {"global_load.sectors", .most = 160 * tiles, .what = "sectors read",
         .advice = "Read each pixel once, and use the whole of each sector."},
        {"shared_store.conflicts", .what = "conflicts in writing",
         .advice = banks},
        {"shared_load.conflicts", .what = "conflicts in reading",
         .advice = banks},
        {"atomics", .most = 9 * tiles, .what = "atomics",
         .advice = "Atomics on one address take turns, in any memory."},
        {"most.flops", .most = 100, .what = "FLOP by a thread",
         .advice = "Share the work, and the adding up, among the threads. "
                   "Square by multiplying."},
    }};
}

enum { WIDE = 1, BRIGHT, LIKE_PADDING };

static void play(struct trial *t, struct size s)
{
    int down = (s.rows + 31) / 32, across = (s.cols + 31) / 32;
    float *a = input(t, "a", s.rows, s.cols);
    float darkest = s.kind == BRIGHT ? 99990 : -1e5f;
    if (s.kind)
        draw_floats(t, a, s.rows * s.cols, darkest, 1e5f);
    for (int i = 0; s.kind == LIKE_PADDING && i < s.rows * s.cols; i++)
        a[i] = (float[]){-1e5f, -1, 0, 1e5f}[draw_below(t, 4)];
    struct array out = output(t, "out", down, across);
    triage_cpu(a, out.expected, s.rows, s.cols);
    triage_gpu(a, out.actual, s.rows, s.cols);
    if (s.rows % 32 == 0 && s.cols % 32 == 0)
        t->budget = budget_for(down * across);
}

const struct puzzle puzzle = {"triage", play, {
    {COUNTING, .rows = 2, .cols = 3}, {RANDOM, .rows = 32, .cols = 32},
    {RANDOM, .rows = 1, .cols = 1},   {RANDOM, .rows = 1, .cols = 35},
    {RANDOM, .rows = 35, .cols = 1},  {RANDOM, .rows = 33, .cols = 31},
    {RANDOM, .rows = 31, .cols = 33}, {ONES, .rows = 5, .cols = 7},
    {RANDOM, .rows = 34, .cols = 66, .more = {.rows = 29, .cols = 29}},
    {RANDOM, .rows = 64, .cols = 96, .more = {.cols = 32, .step = 32}},
    {RANDOM, .rows = 9, .cols = 40, .kind = WIDE, .what = "large numbers"},
    {RANDOM, .rows = 40, .cols = 9, .kind = BRIGHT, .what = "faint contrast"},
    {RANDOM, .rows = 2000, .cols = 35, .large = true},
    {RANDOM, .rows = 3, .cols = 2000, .large = true},
    {RANDOM, .rows = 32, .cols = 1056, .large = true},
    {RANDOM, .rows = 3, .cols = 34},  {RANDOM, .rows = 4, .cols = 36, MINUTE},
    {RANDOM, .rows = 48, .cols = 64}, {RANDOM, .rows = 64, .cols = 48},
    {RANDOM, .rows = 64, .cols = 32, .kind = BRIGHT, .what = "faint contrast"},
    {RANDOM, .rows = 6, .cols = 37, .kind = LIKE_PADDING,
     .what = "values that look like padding"},
    {RANDOM, .rows = 1, .cols = 1, .more = {.rows = 69, .cols = 99},
     .sweep = 24, .fuzz = true, .kinds = {WIDE, BRIGHT}, .any_size = true},
    {RANDOM, .rows = 32, .cols = 32,
     .sweep = 8, .fuzz = true, .kinds = {WIDE, BRIGHT},
     .more = {.rows = 64, .cols = 32, .step = 32}, .any_size = true},
}};
