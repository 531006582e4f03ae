/* Warp and Weave: tangled from book/25-graphs.nw. */
#include <math.h>

#include "../common/puzzle.h"

void replay_cpu(const float *w, const float *x, float *out, int n, int steps);
void replay_gpu(const float *w, const float *x, float *out, int n, int steps);

enum { TWICE = 1, GROWN, NARROWER, SHORTER };

static void call_with_zeros(int n, int steps)
{
    float zeros[n * (n + steps)], out[n * steps];
    for (int i = 0; i < n * (n + steps); i++)
        zeros[i] = 0;
    replay_gpu(zeros, zeros, out, n, steps);
}

static struct budget replays(int n, int steps, int calls)
{
    return (struct budget){
        .graphs = {.outside = 8 * calls, .builds = 2 * calls, .kernels = 32,
                   .written = 4 * n * steps},
        .limits = {{"global_store.bytes", 16 * n + 16,
                    "bytes written by one kernel"}}};
}

static void play(struct trial *t, struct size s)
{
    int steps = s.rows, n = s.cols;
    float *w = input(t, "w", n, n), *x = input(t, "x", steps, n);
    if (s.fill == RANDOM) {
        /* With small weights, the state and its rounding errors fade. */
        float most = 0.7f / sqrtf((float)n);
        draw_floats(t, w, n * n, -most, most);
        draw_floats(t, x, steps * n, -4, 8);
    }
    struct array out = output(t, "out", steps, n);
    float scale = s.tiny ? 0x1p-50f : 1;
    for (int i = 0; i < steps * n; i++)
        x[i] *= scale;
    t->arrays[2].tolerance = 1e-4 * scale;
    replay_cpu(w, x, out.expected, n, steps);
    if (s.kind == NARROWER || s.kind == SHORTER) {
        call_with_zeros(n + (s.kind == NARROWER), steps + (s.kind == SHORTER));
    } else if (s.kind) { /* a call before, with other values */
        float other[n * n];
        for (int i = 0; i < n * n; i++)
            other[i] = -w[i];
        int less = s.kind == GROWN;
        replay_gpu(other, out.expected, out.actual, n - less, steps - less);
    }
    replay_gpu(w, x, out.actual, n, steps);
    if (steps >= 20 && (!s.kind || s.kind == TWICE))
        t->budget = replays(n, steps, s.kind == TWICE ? 2 : 1);
}

const struct puzzle puzzle = {"replay", play, {
    {COUNTING, .rows = 3, .cols = 2, .names = {.rows = "steps", .cols = "n"}},
    {RANDOM, .rows = 1, .cols = 1},
    {RANDOM, .rows = 20, .cols = 5},
    {RANDOM, .rows = 2, .cols = 129},
    {RANDOM, .rows = 21, .cols = 3, .kind = TWICE, .what = "called twice"},
    {RANDOM, .rows = 33, .cols = 7, .more = {.rows = 10, .cols = 30}},
    {RANDOM, .rows = 6, .cols = 300, .large = true},
    {RANDOM, .rows = 20, .cols = 90, .large = true},
    {RANDOM, .rows = 300, .cols = 6, .large = true},
    {RANDOM, .rows = 22, .cols = 3, .kind = GROWN, .what = "called twice"},
    {RANDOM, .rows = 239, .cols = 2, .large = true},
    {RANDOM, .rows = 16, .cols = 64, .large = true},
    {RANDOM, .rows = 48, .cols = 32, .large = true},
    {RANDOM, .rows = 23, .cols = 4, .kind = NARROWER,
     .what = "called twice, first with a greater n"},
    {RANDOM, .rows = 23, .cols = 4, .kind = SHORTER,
     .what = "called twice, first with more steps"},
    {RANDOM, .rows = 13, .cols = 138, .large = true},
    {RANDOM, .rows = 24, .cols = 1},
    {RANDOM, .rows = 2, .cols = 2, .more = {.rows = 22, .cols = 70},
     .sweep = 8, .fuzz = true, .kinds = {TWICE, GROWN}},
    {RANDOM, .rows = 2, .cols = 2, .more = {.rows = 128, .cols = 10},
     .sweep = 8, .fuzz = true, .kinds = {TWICE, GROWN}},
    /* The greatest n that one block of a usual size could take. */
    {RANDOM, .rows = 2, .cols = 128},
    {RANDOM, .rows = 2, .cols = 256, .large = true},
    {RANDOM, .rows = 5, .cols = 4, MINUTE},
}};
