/* Warp and Weave: tangled from book/24-coarsening.nw. */
#include "../common/corners.h"

#ifndef BX
#define BX 8
#define BY 4
#define DEPTH 8
#endif

void stencil3d_cpu(const float *a, float *out, int nx, int ny, int nz);
void stencil3d_gpu(const float *a, float *out, int nx, int ny, int nz);

static const struct budget budget = {
    .optimised = true, .writes = DEPTH, .rates = {
    {"global_reads", "global_writes", .most = 2.25,
     .what = "global reads a point",
     .advice = "Load each element of a column once, and share the plane."},
    {"shared_bytes", .most = 640, .what = "bytes of shared memory",
     .advice = "Only the present plane is read by other threads."},
    {"shared_reads", "global_writes", .most = 5.5,
     .what = "shared reads a point",
     .advice = "Keep the points behind and ahead in registers."},
    {"local_store.bytes", .most = 0, .what = "bytes put in local memory",
     .advice = "An array that is indexed at run time cannot be in registers."},
}};

/* A case's n is its number of planes. */
static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", s.n * s.rows, s.cols, 16);
    for (int i = 0; s.fill == ONES && i < 27; i++)
        a[i] = i == 13 ? 64 : 0;
    struct array out = output(t, "out", s.n * s.rows, s.cols);
    stencil3d_cpu(a, out.expected, s.cols, s.rows, s.n);
    stencil3d_gpu(a, out.actual, s.cols, s.rows, s.n);
    if (s.cols % BX == 0 && s.rows % BY == 0 && s.n % DEPTH == 0)
        t->budget = budget;
}

const struct puzzle puzzle = {"stencil3d", play, {
    {ONES, .n = 3, .rows = 3, .cols = 3,
     .names = {.n = "nz", .rows = "ny", .cols = "nx"}},
    {RANDOM, .n = 24, .rows = 20, .cols = 32},
    {RANDOM, .n = 1, .rows = 1, .cols = 1},
    {COUNTING, .n = 9, .rows = 1, .cols = 2},
    {RANDOM, .n = 1, .rows = 9, .cols = 17},
    {RANDOM, .n = 19, .rows = 5, .cols = 1},
    {RANDOM, .n = 2, .rows = 11, .cols = 7},
    {RANDOM, .n = 8, .rows = 4, .cols = 8},
    {RANDOM, .n = 9, .rows = 5, .cols = 9, .more = {9, 6, 9}},
    {RANDOM, .n = 10, .rows = 6, .cols = 9, FINE},
    {RANDOM, .n = 10, .rows = 5, .cols = 10, VAST},
    {RANDOM, .n = 2, .rows = 2, .cols = 300, .large = true},
    {RANDOM, .n = 2, .rows = 300, .cols = 2, .large = true},
    {RANDOM, .n = 300, .rows = 2, .cols = 2, .large = true},
    {RANDOM, .n = 41, .rows = 40, .cols = 42, .more = {3, 3, 3}, .large = true},
    {RANDOM, .n = 7, .rows = 2, .cols = 3, UNEVEN},
    {RANDOM, .n = 3, .rows = 2, .cols = 3, MINUTE},
    {RANDOM, .n = 12, .rows = 8, .cols = 8},
    {RANDOM, .n = 8, .rows = 6, .cols = 16},
    {RANDOM, .n = 8, .rows = 8, .cols = 12},
    {RANDOM, .n = 8, .rows = 4, .cols = 8, UNEVEN},
    /* Only the short side keeps the second block from being an inner one. */
    {RANDOM, .n = 17, .rows = 17, .cols = 13, .large = true},
    {RANDOM, .n = 17, .rows = 7, .cols = 17, .large = true},
    {RANDOM, .n = 13, .rows = 17, .cols = 17, .large = true},
    {RANDOM, .n = 1, .rows = 1, .cols = 1, .more = {17, 11, 23},
     .sweep = 24, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT, ONE_GIANT}, .any_size = true},
    {RANDOM, .n = 4, .rows = 4, .cols = 4, .more = {12, 8, 20, .step = 4},
     .sweep = 16, .fuzz = true, .kinds = {BELOW_EIGHT, BEYOND_INT, ONE_GIANT},
     .any_size = true},
}};
