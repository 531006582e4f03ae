/* Warp and Weave: tangled from book/92-harness.nw. */
#ifndef CORNERS_H
#define CORNERS_H

#include <math.h>

#include "puzzle.h"

/* Cases whose values no narrower type could hold. */
enum { BELOW_EIGHT = 1, BEYOND_INT, ONE_GIANT, SMALL_A, SMALL_B };
enum { NEAR_MAX = SMALL_B + 1, LAST_GIANT, OWN_KINDS };
#define FINE .kind = BELOW_EIGHT, .what = "values with many digits"
#define VAST .kind = BEYOND_INT, .what = "large values"
#define UNEVEN .kind = ONE_GIANT, .what = "one value far above the rest"
#define UNEVEN_END .kind = LAST_GIANT, .what = "the last value far the greatest"
#define GREATEST .kind = NEAR_MAX, .what = "one value near the greatest float"
#define TINY_A .kind = SMALL_A, .what = "a tiny and b huge"
#define TINY_B .kind = SMALL_B, .what = "a huge and b tiny"

static inline bool has_giant(struct size s)
{
    return s.kind == ONE_GIANT || s.kind == NEAR_MAX || s.kind == LAST_GIANT;
}

/* Adding the giant and taking it away again loses the others. All have the same
   sign, so a sum of only the right terms is close enough in any order. */
static inline void add_giant(struct trial *t, float *a, int n)
{
    draw_floats(t, a, n, 1, 8);
    float *giant = &a[t->size.kind == LAST_GIANT ? n - 1 : (t->count + 1) % n];
    if (t->fuzzed && t->size.kind != LAST_GIANT)
        giant = &a[draw_below(t, 3) ? draw_below(t, n) : 0];
    *giant = t->size.kind == NEAR_MAX ? 3e38f : *giant * 1e8f;
    if (t->fuzzed && draw_below(t, 2))
        for (int i = 0; i < n; i++)
            a[i] = -a[i];
}

/* Leaves enough bits spare that a sum of `terms` is exact in any order. */
static inline float *wide_input(struct trial *t, const char *name, int rows,
                                int cols, int terms)
{
    float *a = input(t, name, rows, cols);
    if (has_giant(t->size))
        add_giant(t, a, rows * cols);
    if (t->size.kind != BELOW_EIGHT && t->size.kind != BEYOND_INT)
        return a;
    int bits = 24 - (int)ceil(log2(terms));
    int power = (t->size.kind == BELOW_EIGHT ? 3 : 60) - bits;
    for (int i = 0; i < rows * cols; i++)
        a[i] = ldexpf((float)(draw_below(t, 2 << bits) - (1 << bits)), power);
    return a;
}

/* Products must round. Without cancellation, any order is close enough. */
static inline float *positive_input(struct trial *t, const char *name, int rows,
                                    int cols)
{
    float *a = wide_input(t, name, rows, cols, 1);
    for (int i = 0; t->size.kind && i < rows * cols; i++)
        a[i] = fabsf(a[i]);
    int tiny = t->size.kind == SMALL_A ? 1 : t->size.kind == SMALL_B ? 2 : 0;
    for (int i = 0; tiny && i < rows * cols; i++)
        a[i] = ldexpf(a[i], t->count == tiny ? -100 : 100);
    return a;
}

#endif
