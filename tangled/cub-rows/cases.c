/* Warp and Weave: tangled from book/22-libraries.nw. */
#include "../common/corners.h"

void cub_rows_cpu(const float *a, float *out, int rows, int cols);
void cub_rows_gpu(const float *a, float *out, int rows, int cols);

static struct budget whole_tiles(int cols)
{
    const char *advice = "Move the tile in stripes, by the TRANSPOSE methods.";
    return (struct budget){.reads = cols / 64, .writes = cols / 64, .rates = {
        {"own_instructions", "warp_instructions", .most = 0.25,
         .what = "your own share of the instructions",
         .advice = "Leave the loading, the scan and the storing to CUB."},
        {"global_load.bytes", "global_load.sectors", .least = 28,
         .what = "bytes read a sector", .advice = advice},
        {"global_store.bytes", "global_store.sectors", .least = 28,
         .what = "bytes written a sector", .advice = advice},
        {"shared_bytes", .most = 1536, .what = "bytes of shared memory",
         .advice = "Let the primitives take turns with the same storage."},
    }};
}

static void play(struct trial *t, struct size s)
{
    const float *a = wide_input(t, "a", s.rows, s.cols, s.cols);
    struct array out = output(t, "out", s.rows, s.cols);
    cub_rows_cpu(a, out.expected, s.rows, s.cols);
    cub_rows_gpu(a, out.actual, s.rows, s.cols);
    if (s.cols % 256 == 0)
        t->budget = whole_tiles(s.cols);
}

const struct puzzle puzzle = {"cub-rows", play, {
    {COUNTING, .rows = 2, .cols = 4}, {RANDOM, .rows = 1, .cols = 1},
    {RANDOM, .rows = 3, .cols = 255}, {RANDOM, .rows = 2, .cols = 257},
    {RANDOM, .rows = 2, .cols = 1024}, {RANDOM, .rows = 1, .cols = 256},
    {RANDOM, .rows = 2, .cols = 513, .more = {.rows = 3, .cols = 250}},
    {RANDOM, .rows = 3, .cols = 2, FINE},
    {RANDOM, .rows = 2, .cols = 515, .more.cols = 99, FINE},
    {RANDOM, .rows = 2, .cols = 260, .more.cols = 99, VAST},
    {RANDOM, .rows = 300, .cols = 223, .large = true},
    {RANDOM, .rows = 1, .cols = 70000, .large = true},
    {RANDOM, .rows = 1, .cols = 264, UNEVEN_END},
    {RANDOM, .rows = 1, .cols = 9, UNEVEN},
    {RANDOM, .rows = 2, .cols = 7, MINUTE},
    {RANDOM, .rows = 2, .cols = 384},
    {RANDOM, .rows = 2, .cols = 96},  {RANDOM, .rows = 2, .cols = 320},
    {RANDOM, .rows = 1, .cols = 512, UNEVEN_END},
    {RANDOM, .rows = 1, .cols = 1, .more = {.rows = 2, .cols = 799},
     .sweep = 16, .fuzz = true, .kinds = {BELOW_EIGHT, BEYOND_INT, LAST_GIANT}},
}};
