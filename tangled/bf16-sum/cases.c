/* Warp and Weave: tangled from book/26-precision.nw. */
#include "../common/narrow.h"
#include "../common/puzzle.h"

void bf16_sum_cpu(const float *a, float *out, int rows, int cols);
void bf16_sum_gpu(const float *a, float *out, int rows, int cols);

enum { VAST = 1, CANCELLING, BRINK, SUBNORMAL };

static const struct budget wide_loads = {.optimised = true, .rates = {
    {"global_load.bytes", "global_load.requests", .least = 512,
     .what = "bytes read a request",
     .advice = "Let each lane read eight numbers at once, as a uint4."},
    {"global_load.bytes", "global_load.sectors", .least = 28,
     .what = "bytes read a sector",
     .advice = "Let neighbouring lanes read neighbouring uint4s."}}};

/* Sixty-fourths below 8 take 9 bits, which leaves 15 for a row's length. */
static float number(struct size s, float random, int row, int col)
{
    /* A tie that goes down, and two sums that miss a tie by a single bit.
       Ninety rows try every bit that BF16 drops, with either sign. */
    float bit = ldexpf(1, row / 3 % 15 - 15), sign = row % 2 ? -1 : 1;
    const float brinks[][8] = {{256, 1}, {256, 1, bit}, {256, 3, -bit}};
    if (s.kind == BRINK)
        return col < s.cols - 8 ? 0 : sign * brinks[row % 3][col % 8];
    if (s.fill == ONES)
        return col == 0 ? 256 : 1;
    /* These leave room for a row of only 1,900. */
    if (s.kind == CANCELLING && col % 32 == 0)
        return col % 64 == 0 ? 8192 : -8192;
    if (s.kind == SUBNORMAL)
        return random * 0x1p-127f;
    return s.kind == VAST ? random * 0x1p100f : random;
}

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", s.rows, s.cols);
    for (int i = 0; i < s.rows * s.cols; i++)
        a[i] = number(s, a[i], i / s.cols, i % s.cols);
    round_to_bf16(a, (size_t)s.rows * s.cols);
    struct array out = output(t, "out", 1, s.rows);
    t->arrays[1].tolerance = 1e-40;
    bf16_sum_cpu(a, out.expected, s.rows, s.cols);
    bf16_sum_gpu(a, out.actual, s.rows, s.cols);
    if (s.cols % 256 == 0)
        t->budget = wide_loads;
}

const struct puzzle puzzle = {"bf16-sum", play, {
    {ONES, .rows = 1, .cols = 16},
    {RANDOM, .rows = 3, .cols = 8},
    {RANDOM, .rows = 2, .cols = 264},
    {RANDOM, .rows = 4, .cols = 512},
    {RANDOM, .rows = 5, .cols = 40,
     .more = {.rows = 8, .cols = 400, .step = 8}},
    {RANDOM, .rows = 3, .cols = 24, MINUTE},
    {RANDOM, .rows = 3, .cols = 24, .kind = VAST, .what = "large values"},
    {RANDOM, .rows = 3, .cols = 128, .kind = CANCELLING,
     .what = "large values that cancel"},
    {RANDOM, .rows = 90, .cols = 8, .kind = BRINK,
     .what = "sums at or near a tie"},
    {RANDOM, .rows = 300, .cols = 8, .large = true},
    {RANDOM, .rows = 1, .cols = 768, .large = true},
    {RANDOM, .rows = 5, .cols = 20000, .large = true},
    {RANDOM, .rows = 3, .cols = 256, .large = true},
    {RANDOM, .rows = 3, .cols = 3072, .large = true},
    {RANDOM, .rows = 2, .cols = 1016, .large = true},
    {RANDOM, .rows = 40, .cols = 8, .kind = SUBNORMAL, .large = true,
     .what = "subnormal values"},
    {RANDOM, .rows = 3, .cols = 8, .more = {.rows = 8, .cols = 1280, .step = 8},
     .sweep = 32, .fuzz = true, .kinds = {VAST, CANCELLING, BRINK}},
    {RANDOM, .rows = 4, .cols = 256, .more = {.cols = 4864, .step = 256},
     .sweep = 16, .fuzz = true, .kinds = {VAST, BRINK}},
}};
