/* Warp and Weave: tangled from book/19-streams.nw. */
#ifndef UNCHANGED_H
#define UNCHANGED_H

#include <string.h>

#include "arrays.h"

static inline void check_unchanged(const char *name, const void *before,
                                   const void *after, size_t bytes)
{
    if (memcmp(before, after, bytes) != 0) {
        fprintf(stderr, "Your code changed %s, which is const.\n", name);
        exit(EXIT_FAILURE);
    }
}

static inline void check_unchanged_on_device(const char *name,
                                             const float *before,
                                             const float *d_after, size_t n)
{
    float *after = new float[n];
    to_host(after, d_after, n);
    check_unchanged(name, before, after, n * sizeof(float));
    delete[] after;
}

#endif
