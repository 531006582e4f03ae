/* Warp and Weave: tangled from book/16-coalescing.nw. */
#include "../common/puzzle.h"

void padded_tile_cpu(const float *a, float *out, int n);
void padded_tile_gpu(const float *a, float *out, int n);

enum { PRECISE = 1 };

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", 8, s.n);
    if (s.kind == PRECISE)
        draw_floats(t, a, 8 * s.n, -1e5f, 1e5f);
    struct array out = output(t, "out", s.n, 8);
    padded_tile_cpu(a, out.expected, s.n);
    padded_tile_gpu(a, out.actual, s.n);
    t->arrays[1].tolerance = 1e-60; /* a copy rounds nothing */
    t->budget = (struct budget){.reads = 1, .writes = 1};
    if (s.n % 32 == 0)
        t->budget = (struct budget){.reads = 1, .writes = 1, .rates = {
            {"shared_load.conflicts", "shared_load.requests", .most = 0,
             .what = "conflicts a shared read",
             .advice = "List the words that one warp reads, and take each "
                       "modulo 32. No two should be in one bank."},
            {"shared_store.conflicts", "shared_store.requests", .most = 0,
             .what = "conflicts a shared write",
             .advice = "The tile must suit the writes as well as the reads."},
            {"global_load.bytes", "global_load.sectors", .least = 32,
             .what = "bytes used of each sector read",
             .advice = "Let neighbouring lanes read along a row of a."},
            {"global_store.bytes", "global_store.sectors", .least = 32,
             .what = "bytes used of each sector written",
             .advice = "Let neighbouring lanes write along a row of out, and "
                       "get their numbers from other threads."},
        }, .optimised = true};
}

const struct puzzle puzzle = {"padded-tile", play, {
    {COUNTING, .n = 3}, {RANDOM, .n = 96}, {RANDOM, .n = 1}, {RANDOM, .n = 77},
    {RANDOM, .n = 2},   {RANDOM, .n = 31}, {RANDOM, .n = 33},
    {RANDOM, .n = 257, .more.n = 30},
    {RANDOM, .n = 32, .kind = PRECISE, .what = "large numbers"},
    {RANDOM, .n = 36, .kind = PRECISE, .what = "large numbers"},
    {RANDOM, .n = 65569, .more.n = 30, .large = true},
    {RANDOM, .n = 5, MINUTE},
    {RANDOM, .n = 48},
    {RANDOM, .n = 1, .more.n = 299,
     .sweep = 32, .fuzz = true, .kinds = {PRECISE}, .any_size = true},
}};
