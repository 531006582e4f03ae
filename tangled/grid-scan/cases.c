/* Warp and Weave: tangled from book/12-scan.nw. */
#include <limits.h>
#include <string.h>

#include "../common/puzzle.h"

void grid_scan_cpu(const int *a, int *out, int n);
void grid_scan_gpu(const int *a, int *out, int n);

enum { POSITIVE = 1, NEGATIVE, MIXED, LEAST, MOST, OPPOSED, POWERS };

/* x is changed in place, so -1 is a value and never a blank. */
static struct cell look_in_place(const struct array *x, int i)
{
    int actual = x->actual_ints[i], expected = x->expected_ints[i];
    return (struct cell){actual, expected, .written = true,
                         .right = actual == expected};
}

static void play(struct trial *t, struct size s)
{
    static const int example[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5};
    int *a = input_ints(t, "input", s.n, s.kind ? INT_MAX / s.n : 100);
    for (int i = 0; s.kind == NEGATIVE && i < s.n; i++)
        a[i] = -a[i];
    for (int i = 0; s.kind == MIXED && i < s.n; i++)
        a[i] = a[i] % 3 - 1;
    if (s.kind == LEAST || s.kind == MOST) {
        memset(a, 0, s.n * sizeof *a);
        a[1] = s.kind == LEAST ? INT_MIN : INT_MAX;
    }
    if (s.kind == OPPOSED) {
        memset(a, 0, s.n * sizeof *a);
        a[1] = INT_MAX - 2, a[s.n / 2] = -INT_MAX;
    }
    /* Tiles end on totals of 2^k - 1, 2^k, -2^k and -2^k - 1, for each k. */
    for (int b = 0, last = 0; s.kind == POWERS && 4 * b < s.n; b++) {
        int total = (1 << b / 4) - (b % 4 == 0) + (b % 4 == 3);
        total = b % 4 < 2 ? total : -total;
        int first = 4 * b;
        a[first] = total - last;
        last = total;
    }
    if (s.fill == COUNTING)
        memcpy(a, example, s.n * sizeof *a);
    struct array x = output_ints(t, "x", s.n);
    t->arrays[1].look = look_in_place;
    grid_scan_cpu(a, x.expected_ints, s.n);
    grid_scan_gpu(a, x.actual_ints, s.n);
    t->budget = (struct budget){.reads = 2, .writes = 1,
                                .limits = {{"most.atomics", 0, "atomics"}}};
}

const struct puzzle puzzle = {"grid-scan", play, {
    {COUNTING, .n = 8}, {COUNTING, .n = 11}, {RANDOM, .n = 5},
    {RANDOM, .n = 17},  {RANDOM, .n = 271},
    {RANDOM, .n = 12},  {RANDOM, .n = 16},   {RANDOM, .n = 18, .more.n = 60},
    {RANDOM, .n = 23, .kind = POSITIVE, .what = "large integers"},
    {RANDOM, .n = 22, .kind = NEGATIVE, .what = "negative integers"},
    {RANDOM, .n = 263000, .more.n = 999, .large = true},
    {RANDOM, .n = 150, .kind = MIXED, .what = "integers that cancel"},
    {ZEROS, .n = 25, .kind = LEAST, .what = "the least int"},
    {ZEROS, .n = 25, .kind = MOST, .what = "the greatest int"},
    {ZEROS, .n = 25, .kind = OPPOSED, .what = "huge integers that cancel"},
    {RANDOM, .n = 5, .more.n = 195, .sweep = 32, .fuzz = true,
     .kinds = {POSITIVE, NEGATIVE, MIXED, LEAST, MOST}},
    {ZEROS, .n = 479, .kind = POWERS, .what = "totals near powers of two"},
}};
