/* Warp and Weave: tangled from book/22-libraries.nw. */
#include <math.h>
#include <string.h>

#include "../common/puzzle.h"

void thrust_norm_cpu(const float *a, const float *b, float *out, int n);
void thrust_norm_gpu(const float *a, const float *b, float *out, int n);

enum { CLOSE = 1, LAST, SAME, LARGE, SMALL, SPARSE, ONE_BIT, AGAIN, FAINT };

static void choose(struct trial *t, float *a, float *b, struct size s)
{
    float most = s.kind == LARGE ? 1e6f : s.kind == SMALL ? 1e-5f : 8;
    if (s.kind == SPARSE) /* the greatest error over the least norm */
        most = 1e6f;
    if (s.kind == FAINT) /* it takes 300 of these to make a legal norm */
        most = 1e-7f;
    draw_floats(t, a, s.n, -most, most);
    draw_floats(t, b, s.n, -most, most);
    b[0] = most;
    for (int i = 0; i < s.n; i++)
        if (s.kind == CLOSE || s.kind == FAINT)
            a[i] = b[i] + a[i] / 4096;
        else if (s.kind == SAME || (s.kind == LAST && i < s.n - 1))
            a[i] = b[i];
        else if (s.kind == SPARSE)
            b[i] = i == s.n / 2 ? 0x1.1p-20f : 0;
        else if (s.kind == ONE_BIT)
            a[i] = i == 0 ? nextafterf(b[i], 0) : b[i];
}

static struct budget one_pass(int n)
{
    return (struct budget){.rates = {
        {"global_store.bytes", .most = 0.4 * n, .what = "bytes written",
         .advice = "Let an iterator or a functor make each term as it is "
                   "needed, and store none."},
        {"global_load.bytes", .most = 8.8 * n, .what = "bytes read",
         .advice = "Find both sums in one pass."},
        {"copied_from_device", .most = 0.4 * n, .what = "bytes copied",
         .advice = "Work on the arrays where they are."},
        {"own_instructions", "warp_instructions", .most = 0.25,
         .what = "your own share of the instructions",
         .advice = "Write no kernel, and leave the loop to Thrust."},
        {"atomics", .most = 0, .what = "atomics",
         .advice = "Let one of Thrust's reductions do the adding."},
    }};
}

static void play(struct trial *t, struct size s)
{
    static const float example[2][4] = {{2, 3, 3, 5}, {1, 2, 2, 4}};
    float *a = input(t, "a", 1, s.n), *b = input(t, "b", 1, s.n);
    if (s.fill == COUNTING) {
        memcpy(a, example[0], sizeof example[0]);
        memcpy(b, example[1], sizeof example[1]);
    } else {
        choose(t, a, b, s);
    }
    struct array out = output(t, "result", 1, 1);
    thrust_norm_cpu(a, b, out.expected, s.n);
    if (s.kind == AGAIN)
        thrust_norm_gpu(b, a, out.actual, s.n / 2);
    thrust_norm_gpu(a, b, out.actual, s.n);
    /* A small result must have its five figures too. */
    t->arrays[2].tolerance = 1e-12 + 1e-5 * *out.expected / (1 + *out.expected);
    if (s.n > 10000)
        t->budget = one_pass(s.n);
}

const struct puzzle puzzle = {"thrust-norm", play, {
    {COUNTING, .n = 4}, {RANDOM, .n = 1},
    {RANDOM, .n = 10001, .more.n = 2000},
    {RANDOM, .n = 33, .more.n = 200, .kind = CLOSE, .what = "a close to b"},
    {RANDOM, .n = 257, .kind = SAME, .what = "a equal to b"},
    {RANDOM, .n = 7, .kind = LARGE, .what = "large numbers"},
    {RANDOM, .n = 9, .kind = SMALL, .what = "small numbers"},
    {RANDOM, .n = 100000, .kind = LAST, .what = "only the last differs",
     .large = true},
    {RANDOM, .n = 6, .kind = SPARSE, .what = "b nearly all zeros"},
    {RANDOM, .n = 500, .kind = ONE_BIT, .what = "one rounding error in all"},
    {RANDOM, .n = 6000, .kind = AGAIN, .what = "a second call"},
    {RANDOM, .n = 600, .kind = FAINT, .what = "many tiny numbers"},
    {RANDOM, .n = 1, .more.n = 2999, .sweep = 8, .fuzz = true,
     .kinds = {CLOSE, LAST, SAME, LARGE, SMALL, SPARSE}},
    /* An answer may have a path for the lengths that have a budget. */
    {RANDOM, .n = 10001, .kind = FAINT, .what = "many tiny numbers",
     .large = true},
}};
