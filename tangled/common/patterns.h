/* Warp and Weave: tangled from book/92-harness.nw. */
#ifndef PATTERNS_H
#define PATTERNS_H

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "puzzle.h"

/* The integers from `low` to just below `high`. `one` is what stands for 1. */
struct range {
    int low, high, one;
};

enum pattern { UNTOUCHED, ALL_ZERO, CONSTANT, FEW_VALUES, SPARSE_TILE, NO_PLUS,
               NO_MINUS, CANCELLING, RISING, FALLING, MIRRORED, REPEATED,
               PATTERNS };

/* A value that an answer might test for. */
static int draw_special(struct trial *t, struct range r)
{
    const int values[] = {0, 0, r.one, -r.one, r.one, -r.one, 2 * r.one,
                          r.low, r.high - 1};
    return values[draw_below(t, sizeof values / sizeof *values)];
}

/* One row of a tile. `before` is as far back in the array as the last tile. */
struct strip {
    int *a;
    const int *before;
    int n, constant;
};

static int patterned(struct trial *t, enum pattern pattern, struct strip s,
                     int i, struct range r)
{
    int step = (r.high - r.low) / s.n;
    switch (pattern) {
    case ALL_ZERO:    return 0;
    case CONSTANT:    return s.constant;
    case FEW_VALUES:  return draw_special(t, r);
    case SPARSE_TILE: return draw_below(t, s.n + 1) < 2 ? s.a[i] : 0;
    case NO_PLUS:     return -abs(s.a[i]);
    case NO_MINUS:    return abs(s.a[i]);
    case CANCELLING:  return i % 2 ? -s.a[i - 1] : i + 1 < s.n ? s.a[i] : 0;
    case RISING:      return r.low + i * step;
    case FALLING:     return r.high - 1 - i * step;
    case MIRRORED:    return s.a[2 * i < s.n ? i : s.n - 1 - i];
    case REPEATED:    return s.before[i];
    default:          return s.a[i];
    }
}

/* Mostly a power of two, up to the whole length. */
static int draw_side(struct trial *t, int length)
{
    int side = 1 << draw_below(t, ilogb(length) + 2);
    return draw_below(t, 8) == 0 ? 3 : side < length ? side : length;
}

static int within(struct range r, int value)
{
    return value < r.low ? r.low : value < r.high ? value : r.high - 1;
}

/* An array mixes only three patterns, so that each can have long runs. */
static void fuzz_ints(struct trial *t, int *a, int rows, int cols,
                      struct range r)
{
    if (rows * cols == 0)
        return;
    int height = draw_side(t, rows), width = draw_side(t, cols), mix[3];
    mix[0] = draw_below(t, PATTERNS);
    for (int i = 1; i < 3; i++)
        mix[i] = draw_below(t, 2) ? draw_below(t, PATTERNS) : mix[0] * (i - 1);
    for (int top = 0; top < rows; top += height) {
        for (int left = 0; left < cols; left += width) {
            enum pattern pattern = mix[draw_below(t, 3)];
            struct strip s = {.n = left + width < cols ? width : cols - left};
            s.constant = draw_below(t, 3) ? draw_special(t, r)
                                          : a[top * cols + left];
            int back = left ? width : top ? cols * height : 0;
            for (int row = top; row < top + height && row < rows; row++) {
                s.a = &a[row * cols + left];
                s.before = s.a - back;
                for (int i = 0; i < s.n; i++)
                    s.a[i] = within(r, patterned(t, pattern, s, i, r));
            }
        }
    }
}

/* Gives sixty-fourths from `low` to just below `high`, times `scale`. */
static void fuzz_floats(struct trial *t, float *a, int rows, int cols,
                        float low, float high, float scale)
{
    struct range r = {(int)(low * 64), (int)(high * 64), 64};
    int *counts = calloc((size_t)rows * cols + 1, sizeof *counts);
    assert(counts);
    for (int i = 0; i < rows * cols; i++)
        counts[i] = r.low + draw_below(t, r.high - r.low);
    fuzz_ints(t, counts, rows, cols, r);
    for (int i = 0; i < rows * cols; i++)
        a[i] = (float)counts[i] / 64 * scale;
    free(counts);
}

#endif
