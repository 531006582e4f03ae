/* Warp and Weave: tangled from book/31-inference.nw. */
#include "../common/narrow.h"
#include "../common/puzzle.h"

void int4_gemv_cpu(const unsigned *w, const float *scales, const float *x,
                   float *out, int rows, int cols);
void int4_gemv_gpu(const unsigned *w, const float *scales, const float *x,
                   float *out, int rows, int cols);

enum { GREATEST = 1, FAINT, LOPSIDED, HOLES };

static unsigned word_for(struct trial *t, int i)
{
    if (t->size.fill == COUNTING)
        return i % 16 == 0 ? 0xca8572f9 : 0x88888888;
    if (t->size.kind == GREATEST)
        return 0;
    if (t->size.kind == HOLES && i / 16 % 2)
        return 0x11111111u * (i / 32 % 16);
    unsigned high = draw_below(t, 0x10000), low = draw_below(t, 0xffff);
    return high << 16 | low;
}

/* The usual results are near 1, so that one tolerance suits all sizes. */
static void choose_factors(struct trial *t, float *scales, float *x)
{
    struct size s = t->size;
    int groups = s.rows * s.cols / 128;
    float most = s.kind == FAINT ? 0x1p-10f : s.kind == GREATEST ? 200 : 1;
    float scale = most != 1 ? 2 : 0.3f / sqrtf((float)s.cols);
    draw_floats(t, scales, groups, scale / 4, scale);
    draw_floats(t, x, s.cols, s.kind == GREATEST ? 199 : -most, most);
    for (int i = 0; s.kind == LOPSIDED && i < s.cols; i++)
        x[i] = fabsf(x[i]);
    for (int i = 0; s.kind == HOLES && i < groups; i += 3)
        scales[i] = 0;
    for (int i = 0; s.fill == COUNTING && i < s.cols; i++) {
        x[i] = (float)i + 1;
        scales[i % 4] = ldexpf(0.25f, i % 4);
    }
    round_to_half(scales, groups);
    round_to_half(x, s.cols);
}

static struct budget lean(double weights)
{
    return (struct budget){.optimised = true, .rates = {
        {"global_load.bytes", "global_load.requests", .least = 200,
         .what = "bytes a read", .advice = "Load w and x as uint4s."},
        {"global_load.bytes", .most = 1.2 * weights, .what = "bytes read",
         .advice = "Read x once for all four rows, and w only once."},
        {"local_store.bytes", .most = 0, .what = "bytes put in local memory",
         .advice = "Index arrays only in loops of fixed length."},
        {"warp_instructions", .most = 5 * weights / 32,
         .what = "warp instructions",
         .advice = "Unpack and multiply two weights at a time, as a half2."},
    }};
}

static void play(struct trial *t, struct size s)
{
    unsigned *w = (unsigned *)input_ints(t, "w", s.rows * s.cols / 8, 1);
    t->arrays[0].rows = s.rows;
    t->arrays[0].cols = s.cols / 8;
    for (int i = 0; i < s.rows * s.cols / 8; i++)
        w[i] = word_for(t, i);
    float *scales = input(t, "scales", s.rows, s.cols / 128);
    float *x = input(t, "x", 1, s.cols);
    choose_factors(t, scales, x);
    struct array out = output(t, "out", 1, s.rows);
    t->arrays[3].tolerance = s.kind == FAINT ? 4e-4 : 4e-3;
    int4_gemv_cpu(w, scales, x, out.expected, s.rows, s.cols);
    int4_gemv_gpu(w, scales, x, out.actual, s.rows, s.cols);
    if (s.cols % 4096 == 0)
        t->budget = lean(s.rows * s.cols);
}

const struct puzzle puzzle = {"int4-gemv", play, {
    {COUNTING, .rows = 4, .cols = 128},
    {RANDOM, .rows = 4, .cols = 128},
    {RANDOM, .rows = 20, .cols = 384},
    {RANDOM, .rows = 8, .cols = 4096},
    {RANDOM, .rows = 12, .cols = 1152, .more = {.cols = 768, .step = 128}},
    {RANDOM, .rows = 4, .cols = 2176, .kind = GREATEST,
     .what = "the greatest products"},
    {RANDOM, .rows = 8, .cols = 256, .kind = FAINT, .what = "a small x"},
    {RANDOM, .rows = 4, .cols = 1024, .kind = LOPSIDED, .what = "x positive"},
    {RANDOM, .rows = 1000, .cols = 128, .large = true},
    {RANDOM, .rows = 16, .cols = 8192, .large = true},
    {RANDOM, .rows = 20, .cols = 4096, .large = true},
    {RANDOM, .rows = 4, .cols = 6144, .large = true},
    {RANDOM, .rows = 4, .cols = 7680, .large = true},
    {RANDOM, .rows = 8, .cols = 1280, .kind = HOLES, .large = true,
     .what = "scales of zero, and groups of equal codes"},
    {RANDOM, .rows = 4, .cols = 128, .more = {.cols = 4992, .step = 128},
     .sweep = 16, .fuzz = true, .kinds = {GREATEST, LOPSIDED}},
    {RANDOM, .rows = 4, .cols = 128, .more = {.rows = 60, .step = 4},
     .sweep = 16, .fuzz = true, .kinds = {GREATEST, FAINT, LOPSIDED}},
}};
