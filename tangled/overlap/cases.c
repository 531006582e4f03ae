/* Warp and Weave: tangled from book/19-streams.nw. */
#include "../common/puzzle.h"

void overlap_cpu(const float *a, float *out, int n);
void overlap_gpu(const float *a, float *out, int n);

enum { PRECISE = 1, AGAIN, LATER, WARM };

/* What an answer keeps from these must not be used for other arrays. */
static void make_earlier_trips(int n)
{
    float a[2 * n], out[2 * n];
    for (int i = 0; i < 2 * n; i++)
        a[i] = 0;
    overlap_gpu(a, out, 2 * n);
    overlap_gpu(a, out, n);
}

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", 1, s.n);
    if (s.kind == PRECISE)
        draw_floats(t, a, s.n, -1e5f, 1e5f);
    struct array out = output(t, "out", 1, s.n);
    overlap_cpu(a, out.expected, s.n);
    if (s.kind == AGAIN)
        overlap_gpu(a, out.actual, s.large ? s.n / 2 : 5);
    if (s.kind == LATER)
        make_earlier_trips(s.n);
    if (s.kind == WARM)
        overlap_gpu(a, out.actual, 1);
    overlap_gpu(a, out.actual, s.n);
    if (s.n > 10000 && s.kind != AGAIN)
        t->budget.pipeline = (struct pipeline){s.n * (int)sizeof(float), 70,
                                               s.kind == WARM ? sizeof *a : 0};
}

const struct puzzle puzzle = {"overlap", play, {
    {COUNTING, .n = 10},  {RANDOM, .n = 1},     {RANDOM, .n = 5},
    {RANDOM, .n = 16384}, {RANDOM, .n = 20011}, {RANDOM, .n = 2},
    {RANDOM, .n = 3},     {RANDOM, .n = 257},   {RANDOM, .n = 1025},
    {RANDOM, .n = 1026, .more.n = 3000},
    {RANDOM, .n = 17, .kind = PRECISE, .what = "large numbers"},
    {RANDOM, .n = 10001, .large = true},
    {RANDOM, .n = 65537, .more.n = 30000, .large = true},
    {RANDOM, .n = 100000, .large = true},
    {RANDOM, .n = 1500, .kind = AGAIN, .what = "a second call"},
    {RANDOM, .n = 24000, .kind = AGAIN, .what = "a second call", .large = true},
    {RANDOM, .n = 32769, .large = true},
    {RANDOM, .n = 3072},  {RANDOM, .n = 10752, .large = true},
    {RANDOM, .n = 1600, .kind = LATER,
     .what = "after a longer trip and an equal one"},
    {RANDOM, .n = 40001, .more.n = 9999, .large = true},
    {RANDOM, .n = 1, .more.n = 14999,
     .sweep = 8, .fuzz = true, .kinds = {PRECISE, AGAIN}},
    {RANDOM, .n = 10400, .kind = WARM, .what = "after a trip with one number",
     .large = true},
}};
