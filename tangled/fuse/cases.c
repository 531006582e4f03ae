/* Warp and Weave: tangled from book/15-measuring.nw. */
#include "../common/puzzle.h"

void fuse_cpu(const float *a, const float *b, float *out, int n);
void fuse_gpu(const float *a, const float *b, float *out, int n);

enum { PRECISE = 1, TINY, GREAT };

static void play(struct trial *t, struct size s)
{
    float *a = input(t, "a", 1, s.n), *b = input(t, "b", 1, s.n);
    for (int i = 0; s.fill == COUNTING && i < s.n; i++)
        b[i] = i == 2 ? -1 : 2;
    if (s.kind == PRECISE) {
        draw_floats(t, a, s.n, -1e5f, 1e5f);
        draw_floats(t, b, s.n, -1e-5f, 1e-5f);
    }
    for (int i = 0; s.kind == TINY && i < s.n; i++)
        (i % 2 ? b : a)[i] *= 0x1p-60f;
    if (s.kind == GREAT) {
        draw_floats(t, a, s.n, 1.4e19f, 1.8e19f);
        for (int i = 0; i < s.n; i++)
            b[i] = i % 2 == 0 ? a[i] : -a[i];
    }
    struct array out = output(t, "out", 1, s.n);
    fuse_cpu(a, b, out.expected, s.n);
    fuse_gpu(a, b, out.actual, s.n);
    if (s.kind == TINY)
        t->arrays[2].tolerance = 1e-5 * 0x1p-60;
    t->budget = (struct budget){.reads = 4, .writes = 1, .optimised = true};
}

const struct puzzle puzzle = {"fuse", play, {
    {COUNTING, .n = 6}, {RANDOM, .n = 1}, {RANDOM, .n = 12}, {RANDOM, .n = 203},
    {ONES, .n = 1},     {ONES, .n = 2},   {ONES, .n = 3},    {ONES, .n = 4},
    {RANDOM, .n = 257, .more.n = 99},
    {RANDOM, .n = 41, .kind = PRECISE, .what = "large and small numbers"},
    {RANDOM, .n = 66000, .more.n = 999, .large = true},
    {RANDOM, .n = 21, .kind = TINY, .what = "tiny products"},
    {RANDOM, .n = 7, .kind = GREAT, .what = "products near the greatest float"},
    {RANDOM, .n = 1, .more.n = 599, .sweep = 32, .fuzz = true,
     .kinds = {PRECISE, TINY, GREAT}, .any_size = true},
}};
