/* Warp and Weave: tangled from book/20-attention.nw. */
#include "../common/puzzle.h"

#define BLOCK 64
#ifndef DIM
#define DIM 4
#endif

void attention_cpu(const float *q, const float *k, const float *v, float *out,
                   int n, int dim, int causal);
void attention_gpu(const float *q, const float *k, const float *v, float *out,
                   int n, int causal);

/* Flags, in a case's kind. LARGE moves most scores by 800 or 1,600, LATE moves
   only the last key's, and EXTREME makes them a million, of either sign. */
enum { CAUSAL = 1, LARGE = 2, LATE = 4, EXTREME = 8, PRECISE = 16 };
enum { FAINT = 32, STEEP = 64 }; /* STEEP scores span the whole range */
enum { RAMP = 128 };             /* each key scores 1 more than the last */
enum { LOPSIDED = 256 };         /* tiny queries and huge keys */

/* Small queries spread the weight over many keys. */
static void temper(float *q, float *k, struct size s)
{
    for (int i = 0; i < s.n * DIM; i++)
        q[i] = s.kind & (EXTREME | STEEP | RAMP) ? 0 : q[i] / 16;
    for (int i = 0; s.kind & LOPSIDED && i < s.n * DIM; i++)
        q[i] *= 0x1p-40f, k[i] *= 0x1p40f;
    /* The column that decides the scores varies with n. */
    for (int row = 0, i = s.n % DIM; row < s.n; row++, i += DIM) {
        float sign = (float)(row % 3 - 1);
        if (s.kind & LARGE)
            q[i] = 32 * sign, k[i] = row < s.n / 3 ? 50 : 100;
        if (s.kind & LATE)
            q[i] = 32 * sign, k[i] = row < s.n - 1 ? 0 : 100;
        if (s.kind & EXTREME)
            q[i] = 20 * sign, k[i] = 1e5f;
        if (s.kind & STEEP)
            q[i] = 20 * sign,
            k[i] = 1e5f * (2 * (float)row / (float)(s.n - 1) - 1);
        if (s.kind & RAMP)
            q[i] = 2, k[i] = (float)row;
    }
}

/* The first key has nearly all the weight, but the others' values are large. */
static void make_faint(float *q, float *k, float *v, int n)
{
    for (int i = 0; i < n * DIM; i += DIM) {
        q[i] = 2, k[i] = i == 0 ? 16 : 0;
        v[i] = i == 0 ? 1 : 1e5f;
    }
}

static void set_example(float *q, float *k, float *v)
{
    static const float scores[] = {1, 3, 2, 5}, values[] = {10, 20, 30, 40};
    for (int i = 0; i < 4 * DIM; i++) {
        q[i] = i % DIM == 0 ? 2 : 0;
        k[i] = i % DIM == 0 ? scores[i / DIM] : 0;
        v[i] = values[i / DIM];
    }
}

static struct budget tiles(int n)
{
    return (struct budget){.optimised = true, .writes = DIM, .rates = {
        {"global_reads", .most = n * (8 + n / 8.0), .what = "global reads",
         .advice = "Let the block share each tile of k and v, in one pass."},
        {"local_store.bytes", .most = 0, .what = "bytes put in local memory",
         .advice = "Use each score as soon as it is made, and keep none."},
        {"global_load.bytes", "global_load.sectors", .least = 16,
         .what = "bytes read a sector",
         .advice = "Let neighbouring threads load neighbouring elements."},
    }};
}

static void play(struct trial *t, struct size s)
{
    float *q = input(t, "q", s.n, DIM), *k = input(t, "k", s.n, DIM);
    float *v = input(t, "v", s.n, DIM);
    for (int i = 0; s.kind & PRECISE && i < 3; i++)
        draw_floats(t, t->arrays[i].actual, s.n * DIM, -8, 8);
    if (s.fill == COUNTING)
        set_example(q, k, v);
    else
        temper(q, k, s);
    if (s.kind & FAINT)
        make_faint(q, k, v, s.n);
    if (s.kind & RAMP)
        draw_floats(t, v, s.n * DIM, 1e5f, 2e5f);
    int *causal = input_ints(t, "causal", 1, 2);
    *causal = s.kind & CAUSAL;
    struct array out = output(t, "out", s.n, DIM);
    attention_cpu(q, k, v, out.expected, s.n, DIM, *causal);
    attention_gpu(q, k, v, out.actual, s.n, *causal);
    /* A large score has a large rounding error, which its weight inherits. */
    t->arrays[4].tolerance = s.kind & (LARGE | LATE) ? 2e-3 : 1e-4;
    if (s.n % BLOCK == 0)
        t->budget = tiles(s.n);
}

const struct puzzle puzzle = {"attention", play, {
    {COUNTING, .n = 4},                {COUNTING, .n = 4, .kind = CAUSAL},
    {RANDOM, .n = 1},                  {RANDOM, .n = 7, .kind = LARGE},
    {RANDOM, .n = 96, .kind = LARGE},  {RANDOM, .n = 131, .kind = CAUSAL},
    {RANDOM, .n = 128, .kind = CAUSAL | LARGE}, {RANDOM, .n = 192},
    {RANDOM, .n = 2},                  {RANDOM, .n = 3, .kind = CAUSAL},
    {RANDOM, .n = 63},                 {RANDOM, .n = 64, .kind = CAUSAL},
    {RANDOM, .n = 65, .kind = CAUSAL}, {RANDOM, .n = 66, .more.n = 61},
    {RANDOM, .n = 9, .kind = PRECISE},
    {RANDOM, .n = 65, .kind = LATE, .what = "the maximum last"},
    {RANDOM, .n = 6, .kind = EXTREME, .what = "extreme scores"},
    {RANDOM, .n = 96, .kind = CAUSAL | EXTREME, .what = "extreme scores"},
    {RANDOM, .n = 257, .more.n = 62, .kind = CAUSAL, .large = true},
    {RANDOM, .n = 1100, .kind = LATE, .what = "the maximum last",
     .large = true},
    {RANDOM, .n = 20, .kind = FAINT, .what = "large values of little weight"},
    {RANDOM, .n = 64, .kind = CAUSAL | STEEP, .what = "scores far apart"},
    {RANDOM, .n = 1088, .kind = CAUSAL | LARGE, .large = true},
    {RANDOM, .n = 100, .kind = CAUSAL | RAMP, .what = "rising scores"},
    {RANDOM, .n = 10, .kind = LOPSIDED, .what = "tiny queries and huge keys"},
    {RANDOM, .n = 11, .kind = LATE, .what = "the maximum last"},
    {RANDOM, .n = 2, .more.n = 158, .sweep = 24, .fuzz = true,
     .kinds = {CAUSAL, LARGE, CAUSAL | LARGE, LATE, CAUSAL | EXTREME, FAINT,
               CAUSAL | STEEP, CAUSAL | RAMP}},
    /* Whole tiles with no mask may have a path of their own. */
    {RANDOM, .n = 64, .kind = EXTREME, .what = "extreme scores"},
    {RANDOM, .n = 576, .large = true},
}};
