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
}

#endif
