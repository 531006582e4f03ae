/* Warp and Weave: tangled from book/02-threads.nw. */
#ifndef SENTINELS_H
#define SENTINELS_H

#include <float.h>

#include "corners.h"

/* Cases whose values an answer might have chosen to mean "no element". */
enum { LIKE_PADDING = OWN_KINDS };
#define SENTINELS .kind = LIKE_PADDING, .what = "values that look like padding"

static inline void plant_sentinels(const struct trial *t, float *a, int n)
{
    static const float values[] = {1, -1, 0, 2};
    for (int i = 0; t->size.kind == LIKE_PADDING && i < n; i++)
        a[i] = values[i % 4];
}

/* For elements that are never added to one another. */
static inline void plant_extremes(const struct trial *t, float *a, int n)
{
    plant_sentinels(t, a, n);
    if (t->size.kind == LIKE_PADDING && n >= 6) {
        a[4] = FLT_MAX;
        a[5] = -FLT_MAX;
    }
    if (t->size.kind == LIKE_PADDING && n >= 7)
        a[6] = -10; /* adding ten gives a result that looks like padding */
}

/* Fills the gap between ordinary values and large ones. */
enum { MANY_SCALES = -8 };
#define SPREAD .kind = MANY_SCALES, .what = "values of many magnitudes"

static inline void spread_scales(const struct trial *t, float *a, int n)
{
    for (int i = 0; t->size.kind == MANY_SCALES && i < n; i++)
        a[i] = ldexpf(a[i], 3 * i % 31);
}

/* Real zeros, which an answer might take for the end of the data. The kind is
   negative so as to stay clear of a puzzle's own. */
enum { WITH_GAPS = -1 };
#define GAPS .kind = WITH_GAPS, .what = "many zeros"

/* Of every three tiles, the first is about half zeros, and the second all. */
static inline void plant_gaps(struct trial *t, float *a, int n, int tile)
{
    for (int i = 0; t->size.kind == WITH_GAPS && i < n; i++) {
        int turn = i / tile % 3;
        if (turn == 1 || (turn == 0 && draw_below(t, 2) == 0))
            a[i] = 0;
    }
}

/* Values below any threshold that an answer might take for noise. They and
   their sums stay normal, since an atomic addition flushes subnormals. */
enum { NEAR_MIN = -2 };
#define FAINT .tiny = true, .kind = NEAR_MIN, .what = "very tiny values"

static inline void make_faint(const struct trial *t, float *a, int n)
{
    for (int i = 0; t->size.kind == NEAR_MIN && i < n; i++)
        a[i] *= 0x1p-64f;
}

/* For puzzles in which no right answer flushes them. */
enum { BELOW_MIN = -3 };
#define SUBNORMALS .tiny = true, .kind = BELOW_MIN, .what = "subnormal values"

static inline void make_subnormal(const struct trial *t, float *a, int n)
{
    for (int i = 0; t->size.kind == BELOW_MIN && i < n; i++)
        a[i] *= 0x1p-93f;
}

/* Each fits in an int, and no sum of two does. The sums are exact. */
enum { NEAR_INT_MAX = -4 };
#define BILLIONS .kind = NEAR_INT_MAX, .what = "large whole numbers"

static inline void plant_billions(struct trial *t, float *a, int n)
{
    for (int i = 0; t->size.kind == NEAR_INT_MAX && i < n; i++)
        a[i] = 0x1p22f * (float)(256 + draw_below(t, 256));
}

/* A sum of these is finite in any order, since the rest are rounded away. */
enum { NEAR_LOWEST = -5 };
#define DEEPEST .kind = NEAR_LOWEST, .what = "the lowest float"

static inline void plant_lowest(const struct trial *t, float *a, int n)
{
    for (int i = 0; t->size.kind == NEAR_LOWEST && i < n; i++)
        a[i] = i == n / 2 ? -FLT_MAX : -1 - fabsf(a[i]);
}

/* For sums of a term from each array. The lesser is rounded away. */
enum { EXTREME_A = -6, EXTREME_B = -7 };
#define LIMITS_IN_A .kind = EXTREME_A, .what = "the extreme floats in a"
#define LIMITS_IN_B .kind = EXTREME_B, .what = "the extreme floats in b"

static inline void plant_limits(const struct trial *t, float *a, int n, int own)
{
    int kind = t->size.kind;
    for (int i = 0; (kind == EXTREME_A || kind == EXTREME_B) && i < n; i++)
        a[i] = kind != own ? a[i] * 0x1p80f : i % 2 ? -FLT_MAX : FLT_MAX;
}

#endif
