/* Warp and Weave: tangled from book/09-matmul.nw. */
#include "../common/corners.h"

void matmul_cpu(const float *a, const float *b, float *out, int n);
void matmul_gpu(const float *a, const float *b, float *out, int n);

enum { SPARSE = OWN_KINDS, SEESAW };

static void play(struct trial *t, struct size s)
{
    int n = s.n;
    float *a = positive_input(t, "a", n, n);
    float *b = positive_input(t, "b", n, n);
    if (s.fill == COUNTING)
        for (int i = 0; i < n * n; i++)
            b[i] = a[i % n * n + i / n];
    for (int i = 0; s.kind == SPARSE && i < 9; i++)
        a[i / 3 * n + i % 3] = b[i / 3 * n + i % 3] = 0;
    for (int i = 0; s.kind == SEESAW && i < n * n; i++) {
        a[i] *= i % n % 2 ? 0x1p40f : 0x1p-40f;
        b[i] *= i / n % 2 ? 0x1p-40f : 0x1p40f;
    }
    if (s.kind == NEAR_MAX) { /* a product counted twice overflows */
        draw_floats(t, a, n * n, 1, 8);
        draw_floats(t, b, n * n, 0.75f, 1);
        a[n - 1] = a[n] = 3e38f;
        a[n * n - 2] = -3e38f;
    }
    struct array out = output(t, "out", n, n);
    matmul_cpu(a, b, out.expected, n);
    matmul_gpu(a, b, out.actual, n);
    t->budget = (struct budget){.reads = 2 * ((n + 2) / 3), .writes = 1,
                                .via_shared = true};
    if (s.fill == RANDOM && n % 3 == 0) /* whole tiles leave no read to spare */
        t->budget.limits[0] = (struct limit){
            "unstaged_bytes", 0, "bytes read and not put in shared memory"};
    else if (s.fill == RANDOM && !s.kind)
        t->budget.limits[0] = (struct limit){
            "unstaged_reads", 0, "numbers read and not put in shared memory"};
}

const struct puzzle puzzle = {"matmul", play, {
    {COUNTING, .n = 2}, {COUNTING, .n = 8}, {RANDOM, .n = 4},
    {RANDOM, .n = 1},   {RANDOM, .n = 9},   {RANDOM, .n = 13},
    {RANDOM, .n = 3}, {RANDOM, .n = 5}, {RANDOM, .n = 4, .more.n = 3, FINE},
    {RANDOM, .n = 4, .more.n = 3, VAST},
    {RANDOM, .n = 16, .more.n = 18, .large = true},
    {RANDOM, .n = 100, .large = true},
    {RANDOM, .n = 4, TINY_A}, {RANDOM, .n = 4, TINY_B},
    {RANDOM, .n = 5, MINUTE}, {ZEROS, .n = 4},
    {RANDOM, .n = 6, .kind = SPARSE, .what = "a tile of zeros"},
    {RANDOM, .n = 4, .kind = NEAR_MAX, .what = "huge products"},
    {RANDOM, .n = 48, .large = true},
    {RANDOM, .n = 5, .kind = SEESAW, .what = "huge and tiny factors in turn"},
    {RANDOM, .n = 3, .more.n = 15, .sweep = 16, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT, SMALL_A, SMALL_B, SPARSE}},
}};
