/* Warp and Weave: tangled from book/17-fast-sum.nw. */
#include "../common/corners.h"

void fast_sum_cpu(const float *a, float *out, int rows);
void fast_sum_gpu(const float *a, float *out, int rows);

enum { PRECISE = OWN_KINDS, AGAIN };

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", s.rows, s.cols);
    if (s.kind == PRECISE)
        draw_floats(t, a, s.rows * s.cols, 1e5f, 2e5f);
    if (has_giant(s))
        add_giant(t, a, s.rows * s.cols);
    struct array out = output(t, "out", 1, s.rows);
    fast_sum_cpu(a, out.expected, s.rows);
    if (s.kind == AGAIN)
        fast_sum_gpu(a, out.actual, s.rows / 2);
    fast_sum_gpu(a, out.actual, s.rows);
    /* In a long case, what a warp does before its loop hardly counts. */
    if (s.rows == 512)
        t->budget = (struct budget){.optimised = true, .rates = {
            {"warp_instructions", .most = 20 * s.rows,
             .what = "warp instructions",
             .advice = "Add more in each thread and less between threads, so "
                       "that a warp can sum several rows at once."},
            {"global_load.sectors", .most = 4 * s.rows, .what = "sectors read",
             .advice = "Let each read use the whole of its sectors."},
        }};
}

const struct puzzle puzzle = {"fast-sum", play, {
    {COUNTING, .rows = 2, .cols = 32}, {RANDOM, .rows = 1, .cols = 32},
    {RANDOM, .rows = 16, .cols = 32},  {RANDOM, .rows = 139, .cols = 32},
    {RANDOM, .rows = 512, .cols = 32}, {RANDOM, .rows = 3, .cols = 32},
    {RANDOM, .rows = 5, .cols = 32},   {RANDOM, .rows = 17, .cols = 32},
    {RANDOM, .rows = 18, .cols = 32, .more.rows = 110},
    {RANDOM, .rows = 6, .cols = 32, .kind = PRECISE, .what = "large numbers"},
    {RANDOM, .rows = 65537, .cols = 32, .more.rows = 99, .large = true},
    {RANDOM, .rows = 6, .cols = 32, MINUTE}, {ZEROS, .rows = 3, .cols = 32},
    {RANDOM, .rows = 5, .cols = 32, GREATEST},
    {RANDOM, .rows = 4, .cols = 32, UNEVEN_END},
    {RANDOM, .rows = 24, .cols = 32},  {RANDOM, .rows = 48, .cols = 32},
    {RANDOM, .rows = 96, .cols = 32},  {RANDOM, .rows = 192, .cols = 32},
    {RANDOM, .rows = 384, .cols = 32}, {RANDOM, .rows = 127, .cols = 32},
    {RANDOM, .rows = 20, .cols = 32, .kind = AGAIN, .what = "a second launch"},
    {RANDOM, .rows = 2, .cols = 32, .more.rows = 398, .sweep = 32, .fuzz = true,
     .kinds = {PRECISE, AGAIN, NEAR_MAX, LAST_GIANT}},
    /* A loop that is unrolled for long matrices has a remainder too. */
    {RANDOM, .rows = 1088, .cols = 32, .more = {.rows = 1984, .step = 64},
     .sweep = 8},
}};
