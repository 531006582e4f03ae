/* Warp and Weave: tangled from book/07-tiles.nw. */
#include "../common/sentinels.h"

void dot_cpu(const float *a, const float *b, float *out, int n);
void dot_gpu(const float *a, const float *b, float *out, int n);

enum { SEESAW = LIKE_PADDING + 1, NEAR_ONE };

static void play(struct trial *t, struct size s)
{
    float *a = positive_input(t, "a", 1, s.n);
    float *b = positive_input(t, "b", 1, s.n);
    plant_sentinels(t, s.fill == ONES ? a : b, s.n);
    plant_lowest(t, a, s.n);
    bool brimful = s.kind == NEAR_MAX || s.kind == NEAR_LOWEST;
    for (int i = 0; brimful && i < s.n; i++)
        b[i] = 1; /* so that the products stay finite */
    for (int i = 0; s.kind == SEESAW && i < s.n; i++) {
        a[i] *= i % 2 ? 0x1p40f : 0x1p-40f;
        b[i] *= i % 2 ? 0x1p-40f : 0x1p40f;
    }
    if (s.kind == NEAR_ONE) {
        draw_floats(t, a, s.n, 1.0001f, 1.0005f);
        draw_floats(t, b, s.n, 1.0001f, 1.0005f);
    }
    struct array out = output(t, "out", 1, 1);
    dot_cpu(a, b, out.expected, s.n);
    dot_gpu(a, b, out.actual, s.n);
    t->budget = (struct budget){.reads = 2, .writes = 1};
}

const struct puzzle puzzle = {"dot", play, {
    {COUNTING, .n = 8}, {RANDOM, .n = 8, .fuzz = true},
    {RANDOM, .n = 5, .fuzz = true}, {RANDOM, .n = 1},
    {RANDOM, .n = 2}, {RANDOM, .n = 3}, {RANDOM, .n = 4}, {RANDOM, .n = 6},
    {RANDOM, .n = 7}, {RANDOM, .n = 1, FINE},
    {RANDOM, .n = 2, .more.n = 6, FINE}, {RANDOM, .n = 2, .more.n = 6, VAST},
    {RANDOM, .n = 8, UNEVEN},
    {RANDOM, .n = 5, TINY_A}, {RANDOM, .n = 5, TINY_B},
    {RANDOM, .n = 7, MINUTE}, {ZEROS, .n = 3},
    {ONES, .n = 8, SENTINELS}, {RANDOM, .n = 3, GREATEST},
    {RANDOM, .n = 8, SENTINELS},
    {RANDOM, .n = 2, GREATEST}, /* the giant is first */
    {RANDOM, .n = 7, .kind = SEESAW, .what = "huge and tiny factors in turn"},
    {RANDOM, .n = 7, DEEPEST},
    {RANDOM, .n = 8, .kind = NEAR_ONE, .what = "factors near 1"},
}};
