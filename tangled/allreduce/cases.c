/* Warp and Weave: tangled from book/25-graphs.nw. */
#include "../common/corners.h"

void allreduce_cpu(const float *a, float *out, int p, int n);
void allreduce_gpu(const float *a, float *out, int p, int n);

enum { AGAIN = OWN_KINDS, LATER };

/* What an answer keeps from these must not be used for other ranks. */
static void make_earlier_calls(int p, int n)
{
    float zeros[2 * p * n], out[2 * p * n];
    for (int i = 0; i < 2 * p * n; i++)
        zeros[i] = 0;
    allreduce_gpu(zeros, out, p, 2 * n);
    allreduce_gpu(zeros, out, p + 1, n);
    allreduce_gpu(zeros, out, p, n);
}

static void play(struct trial *t, struct size s)
{
    int p = s.rows, n = s.cols, size = sizeof(float);
    float *a = wide_input(t, "before", p, n, p);
    struct array out = output(t, "data", p, n);
    allreduce_cpu(a, out.expected, p, n);
    if (s.kind == AGAIN)
        allreduce_gpu(a, out.actual, p, n / 2);
    if (s.kind == LATER)
        make_earlier_calls(p, n);
    allreduce_gpu(a, out.actual, p, n);
    if (s.kind == AGAIN || s.kind == LATER)
        return;
    t->budget.exchange.host = 2 * p * n * size;
    if (s.devices >= p)
        t->budget.exchange.each = 2 * (p - 1) * (n + 32 * p) * size / p;
}

const struct puzzle puzzle = {"allreduce", play, {
    {COUNTING, .rows = 3, .cols = 6, .devices = 3,
     .names = {.rows = "p", .cols = "n"}},
    {RANDOM, .rows = 4, .cols = 1000, .devices = 4},
    {RANDOM, .rows = 1, .cols = 5, .devices = 1},
    {RANDOM, .rows = 2, .cols = 1, .devices = 2},
    {RANDOM, .rows = 8, .cols = 3, .devices = 8},
    {RANDOM, .rows = 3, .cols = 771, .devices = 3, FINE},
    {RANDOM, .rows = 5, .cols = 2001, .more.cols = 500, .devices = 5},
    {RANDOM, .rows = 3, .cols = 7, .devices = 1, .what = "on one device"},
    {RANDOM, .rows = 7, .cols = 30, .devices = 2, .what = "on two devices"},
    {RANDOM, .rows = 8, .cols = 9001, .devices = 8, .large = true},
    {RANDOM, .rows = 2, .cols = 70000, .devices = 2, .large = true},
    {RANDOM, .rows = 6, .cols = 601, .devices = 6},
    {RANDOM, .rows = 4, .cols = 1536, .devices = 4},
    {RANDOM, .rows = 4, .cols = 10, .devices = 2, .what = "on two devices"},
    {RANDOM, .rows = 3, .cols = 20, .devices = 3, .kind = AGAIN,
     .what = "a second call"},
    {RANDOM, .rows = 3, .cols = 21, .devices = 4, .kind = LATER,
     .what = "after larger calls and an equal one"},
    /* Long chunks, just over a power of two, must be even too. */
    {RANDOM, .rows = 3, .cols = 24579, .devices = 3, .large = true},
    /* Only just too long to go through one rank within the budget. */
    {RANDOM, .rows = 8, .cols = 87, .devices = 8},
    {RANDOM, .rows = 2, .cols = 2, .more = {.rows = 6, .cols = 1498},
     .devices = 8, .sweep = 8, .fuzz = true, .kinds = {BELOW_EIGHT, AGAIN}},
    {RANDOM, .rows = 3, .cols = 1, .more = {.rows = 5, .cols = 299},
     .devices = 3, .sweep = 8, .fuzz = true, .what = "on three devices"},
    /* Ranks that share a device may need more than one block. */
    {RANDOM, .rows = 3, .cols = 4100, .devices = 1, .what = "on one device"},
}};
