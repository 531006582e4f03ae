/* Warp and Weave: tangled from book/30-pytorch.nw. */
#include <math.h>
#include <string.h>

#include "../common/puzzle.h"

void rmsnorm_cpu(const float *x, const float *weight, float *y, float *rstd,
                 int rows, int cols, size_t stride, float eps);
void rmsnorm_gpu(const float *x, const float *weight, float *y, float *rstd,
                 int rows, int cols, size_t stride, float eps, int placing);

/* Which input is aligned to only 4 bytes, or to only 8, or whether x's two rows
   are allocated apart. */
enum { PLAIN, ODD_X, PAIRED_X, ODD_WEIGHT, PAIRED_WEIGHT, ODD_DY, PAIRED_DY };
enum { APART = PAIRED_DY + 1, PLACINGS };

static const float example_x[] = {1, 3, 3, 9, 7, 2, 2, -2, 2};
static const float example_weight[] = {2, 1, 3, 1};

#define NO_LOCAL_MEMORY                                                       \
    {"local_store.bytes", 0, "bytes put in local memory"}
#define COALESCED(access, words)                                              \
    {access ".bytes", access ".sectors", .least = 28, .what = (words),        \
     .advice = "Let neighbouring threads take neighbouring columns."}

static struct budget one_pass(int cols)
{
    int columns = cols / 256;
    return (struct budget){
        .optimised = true, .writes = columns + 1, .limits = {NO_LOCAL_MEMORY},
        .rates = {{"most.global_reads", .most = 2 * columns,
                   .what = "global reads by a thread",
                   .advice = "Keep each element of x until you need it again."},
                  COALESCED("global_load", "bytes read a sector"),
                  COALESCED("global_store", "bytes written a sector")}};
}

/* With no eps, r is then between 5e14 and 1e15. */
static void draw_least(struct trial *t, float *x, int n)
{
    draw_floats(t, x, n, 1.01e-15f, 2e-15f);
    for (int i = 0; i < n; i += 3)
        x[i] = -x[i];
}

/* A case's kind is one of these, or a placing. */
enum { SMALL = PLACINGS, GREAT, MINUSCULE, NEGLIGIBLE };

static void play(struct trial *t, struct size s)
{
    static const float ranges[] = {8, 0.003f, 1e15f, 0, 1e-25f};
    static const float epsilons[] = {1e-5f, 1e-6f, 0.25f, 0, 1e-5f};
    int values = s.kind < SMALL ? 0 : s.kind - SMALL + 1;
    if (s.kind == APART)
        s.n = s.cols;
    int length = (s.rows - 1) * s.n + s.cols;
    float *x = input(t, "x", 1, length), eps = epsilons[values];
    float *weight = input(t, "weight", 1, s.cols);
    if (s.fill == RANDOM) {
        draw_floats(t, x, length, -ranges[values], ranges[values]);
        draw_floats(t, weight, s.cols, -4, 4);
    } else if (s.fill == COUNTING) {
        memcpy(x, example_x, sizeof example_x);
        memcpy(weight, example_weight, sizeof example_weight);
        eps = 0;
    }
    if (s.kind == MINUSCULE)
        draw_least(t, x, length);
    for (int i = s.n; s.kind == NEGLIGIBLE && i < length; i++)
        x[i] *= 1e-15f; /* the later rows are subnormal */
    struct array y = output(t, "y", s.rows, s.cols);
    struct array rstd = output(t, "rstd", 1, s.rows);
    rmsnorm_cpu(x, weight, y.expected, rstd.expected, s.rows, s.cols, s.n, eps);
    /* The usual tolerance would let any tiny r pass for another. */
    for (int row = 0; s.kind == GREAT && row < s.rows; row++)
        t->arrays[3].tolerance =
            fmax(t->arrays[3].tolerance, 1e-5 * rstd.expected[row]);
    rmsnorm_gpu(x, weight, y.actual, rstd.actual, s.rows, s.cols, s.n, eps,
                s.kind);
    if (s.cols % 1024 == 0 && !(s.kind == ODD_WEIGHT && s.n % 8 != 0))
        t->budget = one_pass(s.cols);
}

const struct puzzle puzzle = {"rmsnorm", play, {
    {COUNTING, .rows = 2, .cols = 4, .n = 5, .names = {.n = "stride"}},
    {RANDOM, .rows = 11, .cols = 1, .n = 2},
    {RANDOM, .rows = 3, .cols = 33, .n = 99},
    {RANDOM, .rows = 2, .cols = 256, .n = 256},
    {RANDOM, .rows = 3, .cols = 257, .n = 700, .more = {.n = 9, .cols = 400}},
    {RANDOM, .rows = 2, .cols = 1024, .n = 0, .kind = ODD_X, .large = true,
     .what = "a stride of 0, and x not aligned"},
    {RANDOM, .rows = 3, .cols = 8, .n = 3, .large = true,
     .what = "rows that overlap"},
    {ZEROS, .rows = 2, .cols = 5, .n = 5, .what = "rows of zeros"},
    {RANDOM, .rows = 2, .cols = 9, .n = 9, .kind = SMALL,
     .what = "small values, and eps = 1e-6"},
    {RANDOM, .rows = 2, .cols = 9, .n = 9, .kind = GREAT,
     .what = "large values"},
    {RANDOM, .rows = 2, .cols = 9, .n = 9, .kind = MINUSCULE,
     .what = "tiny values, and eps = 0"},
    {RANDOM, .rows = 2, .cols = 1024, .n = 3072},
    {RANDOM, .rows = 2, .cols = 4095, .n = 70001, .large = true},
    {RANDOM, .rows = 2, .cols = 4096, .n = 4096, .large = true},
    {RANDOM, .rows = 260, .cols = 3, .n = 4, .large = true},
    {RANDOM, .rows = 2, .cols = 2500, .n = 2504, .large = true},
    {RANDOM, .rows = 1, .cols = 1024, .n = 1024, .kind = ODD_WEIGHT,
     .large = true, .what = "weight not aligned"},
    {RANDOM, .rows = 2, .cols = 1024, .kind = APART, .large = true,
     .what = "rows billions of elements apart"},
    {RANDOM, .rows = 2, .cols = 3072, .n = 3074, .large = true},
    {RANDOM, .rows = 2, .cols = 1022, .n = 1024, .large = true},
    {RANDOM, .rows = 2, .cols = 768, .n = 768, .large = true},
    {RANDOM, .rows = 2, .cols = 1056, .n = 1056, .large = true},
    {RANDOM, .rows = 1, .cols = 2049, .n = 0, .large = true},
    {RANDOM, .rows = 2, .cols = 9, .n = 9, .kind = NEGLIGIBLE, .large = true,
     .what = "values whose squares underflow"},
    {RANDOM, .rows = 2, .cols = 1024, .n = 1024, .kind = PAIRED_X,
     .large = true, .what = "x aligned to only 8 bytes"},
    {RANDOM, .rows = 1, .cols = 1024, .n = 1024, .kind = PAIRED_WEIGHT,
     .large = true, .what = "weight aligned to only 8 bytes"},
    {RANDOM, .rows = 2, .cols = 4096, .kind = APART, .large = true,
     .what = "rows billions of elements apart"},
    {RANDOM, .rows = 2, .cols = 8, .kind = APART, .large = true,
     .what = "rows billions of elements apart"},
    {RANDOM, .rows = 2, .cols = 256, .n = 4100, .sweep = 8, .fuzz = true,
     .more = {.cols = 3840, .step = 256}, .kind = ODD_X,
     .what = "x not aligned", .kinds = {ODD_WEIGHT, SMALL, GREAT, APART}},
    {RANDOM, .rows = 1, .cols = 1, .n = 1, .sweep = 24, .fuzz = true,
     .more = {.rows = 2, .cols = 1299, .n = 1999},
     .kinds = {ODD_WEIGHT, SMALL, GREAT, MINUSCULE}},
    {RANDOM, .rows = 4, .cols = 1024, .n = 1025, .kind = ODD_WEIGHT,
     .large = true, .what = "weight not aligned"},
    {RANDOM, .rows = 1, .cols = 3073, .n = 0, .large = true},
}};
