/* Warp and Weave: tangled from book/30-pytorch.nw. */
#include <math.h>
#include <string.h>

#include "../common/puzzle.h"

void backward_cpu(const float *dy, const float *x, const float *weight,
                  const float *rstd, float *dx, float *dweight, int rows,
                  int cols, size_t stride);
void backward_gpu(const float *dy, const float *x, const float *weight,
                  const float *rstd, float *dx, float *dweight, int rows,
                  int cols, size_t stride, int blocks, int placing);

/* Which input is aligned to only 4 bytes, or to only 8, or whether x's two rows
   are allocated apart. */
enum { PLAIN, ODD_X, PAIRED_X, ODD_WEIGHT, PAIRED_WEIGHT, ODD_DY, PAIRED_DY };
enum { APART = PAIRED_DY + 1, PLACINGS };

static const float example_x[] = {1, 3, 3, 9, 7, 2, 2, -2, 2};
static const float example_weight[] = {2, 1, 3, 1};
static const float example_dy[] = {1, 0, 0, 2, 1, 2, 0, 0};

#define NO_LOCAL_MEMORY                                                       \
    {"local_store.bytes", 0, "bytes put in local memory"}
#define COALESCED(access, words)                                              \
    {access ".bytes", access ".sectors", .least = 28, .what = (words),        \
     .advice = "Let neighbouring threads take neighbouring columns."}

static struct budget one_pass(int rows, int cols, int blocks)
{
    int share = (rows + blocks - 1) / blocks, columns = cols / 256;
    return (struct budget){
        .optimised = true, .limits = {NO_LOCAL_MEMORY},
        .rates = {{"global_atomic.bytes", .most = 4 * blocks * cols,
                   .what = "bytes of global atomics",
                   .advice = "Add up a block's rows before touching dweight."},
                  {"global_load.bytes", .most = 4 * rows * (3 * cols + 512),
                   .what = "bytes read from global memory",
                   .advice = "Keep what you read, rstd too, for the row."},
                  {"global_store.bytes", .most = 4 * rows * cols,
                   .what = "bytes written to global memory"},
                  {"most.global_writes", .most = (share + 1) * columns,
                   .what = "global writes by a thread",
                   .advice = "Give each block its share of the rows."},
                  COALESCED("global_store", "bytes written a sector")}};
}

static float rstd_of(const float *row, int cols, double eps)
{
    double squares = 0;
    for (int col = 0; col < cols; col++)
        squares += (double)row[col] * row[col];
    return (float)(1 / sqrt(squares / cols + eps));
}

/* With no eps, r is then between 5e14 and 1e15. */
static void draw_least(struct trial *t, float *x, int n)
{
    draw_floats(t, x, n, 1.01e-15f, 2e-15f);
    for (int i = 0; i < n; i += 3)
        x[i] = -x[i];
}

/* With one term in m, no dx is a small difference of vast numbers. */
static void draw_steepest(struct trial *t, float *dy, float *x, int length)
{
    draw_least(t, x, length);
    for (int i = 0; i < t->size.rows * t->size.cols; i++)
        dy[i] = i % t->size.cols == i / t->size.cols ? 1e15f : 0;
}

/* A case's kind is one of these, or a placing. */
enum { SLICED = PLACINGS, EVEN, GREAT, FAINT, STEEP, HOLES, TINY, OVERLAPPING };

static void play(struct trial *t, struct size s)
{
    bool paired =
        s.kind == PAIRED_X || s.kind == PAIRED_WEIGHT || s.kind == PAIRED_DY;
    int stride = s.kind == ODD_X        ? 0
                 : paired               ? s.cols
                 : s.kind == SLICED     ? 3 * s.cols
                 : s.kind == ODD_WEIGHT ? s.cols
                 : s.kind == ODD_DY     ? s.cols + 4
                 : s.kind == EVEN       ? s.cols + 2
                                        : s.cols + 1;
    if (s.kind == OVERLAPPING)
        stride = s.cols / 3;
    int length = (s.rows - 1) * stride + s.cols;
    float *dy = input(t, "dy", s.rows, s.cols), *x = input(t, "x", 1, length);
    float *weight = input(t, "weight", 1, s.cols);
    float *rstd = input(t, "rstd", 1, s.rows), eps = 0;
    if (s.fill == RANDOM) {
        /* Large elements get a large dy, so that dx does not vanish. */
        float range = s.kind == GREAT ? 1e15f : s.kind == FAINT ? 1e-3f : 2;
        float least = s.kind == GREAT ? 0 : -range;
        draw_floats(t, dy, s.rows * s.cols, least, range);
        draw_floats(t, x, length, least, range);
        draw_floats(t, weight, s.cols, -2, 2);
        eps = s.kind == FAINT ? 1e-6f : s.kind == STEEP ? 0 : 0.25f;
        if (s.kind == STEEP)
            draw_steepest(t, dy, x, length);
        if (s.kind == TINY) {
            draw_floats(t, dy, s.rows * s.cols, -1e-15f, 1e-15f);
            draw_least(t, x, length);
            eps = 0;
        }
        if (s.kind == HOLES) {
            weight[0] = x[1] = dy[2] = 0;
            for (int col = 0; col < s.cols; col++)
                dy[s.cols + col] = x[2 * stride + col] = 0;
        }
    } else {
        memcpy(dy, example_dy, sizeof example_dy);
        memcpy(x, example_x, sizeof example_x);
        memcpy(weight, example_weight, sizeof example_weight);
    }
    for (int row = 0; row < s.rows; row++)
        rstd[row] = rstd_of(&x[(size_t)row * stride], s.cols, eps);
    struct array dx = output(t, "dx", s.rows, s.cols);
    struct array dweight = output(t, "dweight", 1, s.cols);
    /* Terms of either sign cancel, and leave the errors of every row. */
    t->arrays[5].tolerance = 1e-5 + 1e-6 * s.rows;
    if (s.kind == TINY)
        t->arrays[5].tolerance *= 1e-15;
    backward_cpu(dy, x, weight, rstd, dx.expected, dweight.expected, s.rows,
                 s.cols, stride);
    backward_gpu(dy, x, weight, rstd, dx.actual, dweight.actual, s.rows, s.cols,
                 stride, s.n, s.kind);
    if (s.cols % 1024 == 0)
        t->budget = one_pass(s.rows, s.cols, s.n);
}

const struct puzzle puzzle = {"backward", play, {
    {COUNTING, .rows = 2, .cols = 4, .n = 1, .names = {.n = "blocks"}},
    {RANDOM, .rows = 11, .cols = 1, .n = 2},
    {RANDOM, .rows = 2, .cols = 5, .n = 3, .kind = APART, .large = true,
     .what = "rows billions of elements apart"},
    {RANDOM, .rows = 5, .cols = 33, .n = 2, .kind = SLICED},
    {RANDOM, .rows = 2, .cols = 256, .n = 1},
    {RANDOM, .rows = 4, .cols = 257, .n = 3, .more = {.rows = 3, .cols = 400}},
    {RANDOM, .rows = 3, .cols = 1024, .n = 2, .kind = ODD_X, .large = true,
     .what = "a stride of 0, and x not aligned"},
    {RANDOM, .rows = 2, .cols = 9, .n = 1, .kind = GREAT,
     .what = "large values"},
    {RANDOM, .rows = 2, .cols = 9, .n = 1, .kind = FAINT,
     .what = "small values"},
    {RANDOM, .rows = 6, .cols = 1024, .n = 2, .kind = SLICED},
    {RANDOM, .rows = 2, .cols = 4095, .n = 2, .large = true},
    {RANDOM, .rows = 7, .cols = 4096, .n = 1, .kind = SLICED, .large = true},
    {RANDOM, .rows = 260, .cols = 3, .n = 1, .large = true},
    {RANDOM, .rows = 2, .cols = 2500, .n = 1, .kind = SLICED, .large = true},
    {RANDOM, .rows = 2, .cols = 9, .n = 1, .kind = STEEP, .large = true,
     .what = "a tiny x, and a large dy"},
    {RANDOM, .rows = 37, .cols = 1024, .n = 35, .kind = ODD_WEIGHT,
     .large = true, .what = "weight not aligned"},
    {RANDOM, .rows = 2, .cols = 1024, .n = 1, .kind = ODD_DY, .large = true,
     .what = "dy not aligned"},
    {RANDOM, .rows = 2, .cols = 1024, .n = 1, .kind = APART, .large = true,
     .what = "rows billions of elements apart"},
    {RANDOM, .rows = 2, .cols = 3072, .n = 1, .kind = EVEN, .large = true},
    {RANDOM, .rows = 2, .cols = 1022, .n = 1, .kind = EVEN, .large = true},
    {RANDOM, .rows = 3, .cols = 768, .n = 2, .kind = SLICED, .large = true},
    {RANDOM, .rows = 1, .cols = 2049, .n = 9, .large = true},
    {RANDOM, .rows = 4, .cols = 5, .n = 1, .kind = HOLES, .large = true,
     .what = "a zero in each of weight, x and dy, and rows of zeros"},
    {RANDOM, .rows = 3, .cols = 9, .n = 2, .kind = TINY, .large = true,
     .what = "a tiny x, and a tiny dy"},
    {RANDOM, .rows = 66, .cols = 1024, .n = 1, .large = true},
    {RANDOM, .rows = 2, .cols = 1024, .n = 1, .kind = PAIRED_X, .large = true,
     .what = "x aligned to only 8 bytes"},
    {RANDOM, .rows = 1, .cols = 1024, .n = 1, .kind = PAIRED_WEIGHT,
     .large = true, .what = "weight aligned to only 8 bytes"},
    {RANDOM, .rows = 1, .cols = 1024, .n = 1, .kind = PAIRED_DY, .large = true,
     .what = "dy aligned to only 8 bytes"},
    {RANDOM, .rows = 2, .cols = 256, .n = 1, .sweep = 8, .fuzz = true,
     .more = {.cols = 3840, .step = 256},
     .kinds = {APART, SLICED, ODD_X, ODD_WEIGHT, ODD_DY, GREAT, STEEP}},
    {RANDOM, .rows = 1, .cols = 1, .n = 1, .sweep = 16, .fuzz = true,
     .more = {.rows = 3, .cols = 1299, .n = 2},
     .kinds = {SLICED, EVEN, ODD_X, ODD_WEIGHT, ODD_DY, FAINT}},
    {RANDOM, .rows = 2, .cols = 3073, .n = 1, .kind = OVERLAPPING,
     .large = true, .what = "rows that overlap"},
    {RANDOM, .rows = 1, .cols = 1025, .n = 1, .sweep = 4,
     .more = {.cols = 2816, .step = 256}},
}};
