/* Warp and Weave: tangled from book/16-coalescing.nw. */
#include "../common/puzzle.h"

void transpose_cpu(const float *a, float *out, int rows, int cols);
void transpose_gpu(const float *a, float *out, int rows, int cols);

enum { PRECISE = 1 };

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", s.rows, s.cols);
    if (s.kind == PRECISE)
        draw_floats(t, a, s.rows * s.cols, -1e5f, 1e5f);
    struct array out = output(t, "out", s.cols, s.rows);
    transpose_cpu(a, out.expected, s.rows, s.cols);
    transpose_gpu(a, out.actual, s.rows, s.cols);
    t->arrays[1].tolerance = 1e-60; /* a copy rounds nothing */
    t->budget = (struct budget){.reads = 1, .writes = 1};
    if (s.rows % 8 == 0 && s.cols % 8 == 0)
        t->budget = (struct budget){.reads = 1, .writes = 1, .rates = {
            {"global_load.bytes", "global_load.sectors", .least = 32,
             .what = "bytes used of each sector read",
             .advice = "Let neighbouring lanes read along a row of a."},
            {"global_store.bytes", "global_store.sectors", .least = 32,
             .what = "bytes used of each sector written",
             .advice = "Let neighbouring lanes write along a row of out, and "
                       "get their numbers from other threads."},
        }, .optimised = true};
}

const struct puzzle puzzle = {"transpose", play, {
    {COUNTING, .rows = 3, .cols = 4}, {RANDOM, .rows = 16, .cols = 24},
    {RANDOM, .rows = 1, .cols = 9},   {RANDOM, .rows = 19, .cols = 13},
    {RANDOM, .rows = 1, .cols = 1},   {RANDOM, .rows = 9, .cols = 1},
    {RANDOM, .rows = 3, .cols = 2},   {RANDOM, .rows = 8, .cols = 8},
    {RANDOM, .rows = 9, .cols = 9},   {RANDOM, .rows = 8, .cols = 17},
    {RANDOM, .rows = 17, .cols = 8},
    {RANDOM, .rows = 9, .cols = 9, .more = {.rows = 30, .cols = 30, .step = 2}},
    {RANDOM, .rows = 5, .cols = 10, .kind = PRECISE, .what = "large numbers"},
    {RANDOM, .rows = 24, .cols = 16, .kind = PRECISE, .what = "large numbers"},
    {RANDOM, .rows = 264, .cols = 264, .large = true},
    {RANDOM, .rows = 2, .cols = 65537, .more.cols = 99, .large = true},
    {RANDOM, .rows = 65537, .cols = 2, .more.rows = 99, .large = true},
    {RANDOM, .rows = 5, .cols = 9, MINUTE},
    {RANDOM, .rows = 12, .cols = 16}, {RANDOM, .rows = 16, .cols = 12},
    /* 41 blocks: in floats, 41 times its reciprocal is less than 1. */
    {RANDOM, .rows = 328, .cols = 9}, {RANDOM, .rows = 9, .cols = 328},
    {RANDOM, .rows = 1, .cols = 1, .more = {.rows = 23, .cols = 135},
     .sweep = 24, .fuzz = true, .kinds = {PRECISE}, .any_size = true},
    {RANDOM, .rows = 1, .cols = 1, .more = {.rows = 135, .cols = 23},
     .sweep = 24, .fuzz = true, .kinds = {PRECISE}, .any_size = true},
    /* A grid that is long both ways need not be square. */
    {RANDOM, .rows = 257, .cols = 270, .large = true},
}};
