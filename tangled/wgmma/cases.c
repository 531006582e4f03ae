/* Warp and Weave: tangled from book/29-hopper.nw. */
#include <math.h>

#include "../common/puzzle.h"

void wgmma_cpu(const float *a, const float *b, float *out, int M, int K);
void wgmma_gpu(const float *a, const float *b, float *out, int M, int K);

enum { FINE_A = 1, FINE_B };

/* Eighths, whose sums of products are exact however a tensor core rounds. */
static float *coarse_input(struct trial *t, const char *name, int rows,
                           int cols)
{
    float *a = input(t, name, rows, cols);
    for (int i = 0; t->size.fill == RANDOM && i < rows * cols; i++)
        a[i] = t->patterned ? rintf(a[i] * 8) / 8
                            : (float)(draw_below(t, 129) - 64) / 8;
    return a;
}

/* One factor has all of a half's 11 bits, so the other can have only two. */
static void refine(struct trial *t, float *fine, int n, float *whole, int m)
{
    for (int i = 0; i < n; i++)
        fine[i] = (float)(draw_below(t, 4095) - 2047) / 256;
    for (int i = 0; i < m; i++)
        whole[i] = rintf(whole[i] / 2);
}

static void play(struct trial *t, struct size s)
{
    int M = s.rows, K = s.cols;
    float *a = coarse_input(t, "a", M, K), *b = coarse_input(t, "b", 16, K);
    if (s.kind == FINE_A)
        refine(t, a, M * K, b, 16 * K);
    if (s.kind == FINE_B)
        refine(t, b, 16 * K, a, M * K);
    struct array out = output(t, "out", M, 16);
    wgmma_cpu(a, b, out.expected, M, K);
    wgmma_gpu(a, b, out.actual, M, K);
    t->budget = (struct budget){
        .limits = {{"matrix_loads", 0, "loads of fragments"}},
        .rates = {{"wgmma_flops", .least = 2.0 * M * 16 * K,
                   .what = "FLOP by wgmma",
                   .advice = "Multiply with wgmma_m64n16k16."}}};
}

const struct puzzle puzzle = {"wgmma", play, {
    {COUNTING, .rows = 2, .cols = 8, .names = {.rows = "M", .cols = "K"}},
    {RANDOM, .rows = 64, .cols = 64},
    {RANDOM, .rows = 1, .cols = 72},
    {RANDOM, .rows = 65, .cols = 136, .more = {.rows = 48, .step = 8}},
    {RANDOM, .rows = 300, .cols = 152, .large = true},
    {RANDOM, .rows = 73, .cols = 1096, .large = true},
    {RANDOM, .rows = 96, .cols = 128, .large = true},
    {RANDOM, .rows = 24, .cols = 96, .kind = FINE_A, .large = true,
     .what = "weights with many digits"},
    {RANDOM, .rows = 63, .cols = 48, .kind = FINE_B, .large = true,
     .what = "inputs with many digits"},
    {RANDOM, .rows = 128, .cols = 120, .large = true},
    {RANDOM, .rows = 1, .cols = 72, .more.rows = 199, .sweep = 8, .fuzz = true},
    {RANDOM, .rows = 8, .cols = 8, .sweep = 16, .fuzz = true,
     .more = {.rows = 120, .cols = 384, .step = 8}},
}};
