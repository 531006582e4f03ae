/* Warp and Weave: tangled from book/23-irregular.nw. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "../common/puzzle.h"

void merge_cpu(const int *a, const int *b, int *out, int *origin, int na,
               int nb);
void merge_gpu(const int *a, const int *b, int *out, int *origin, int na,
               int nb, int items);

enum { TIES = 1, EQUAL, WIDE, NO_A, NO_B, FEW_A, FEW_B, A_FIRST, B_FIRST, GAP };
enum { HALVES = GAP + 1, NEAR_ZERO };

static int length_of_a(struct size s)
{
    if (s.kind == NO_A || s.kind == NO_B)
        return s.kind == NO_A ? 0 : s.n;
    if (s.kind == FEW_A || s.kind == FEW_B)
        return s.kind == FEW_A ? 3 : s.n - 3;
    return s.kind == HALVES ? s.n / 2 : s.n * 5 / 12;
}

static int compare(const void *p, const void *q)
{
    int x = *(const int *)p, y = *(const int *)q;
    return (x > y) - (x < y);
}

static int *sorted_keys(struct trial *t, const char *name, int n, int kind)
{
    bool ties = kind == TIES || kind == HALVES || kind == NEAR_ZERO;
    int below = kind == EQUAL ? 1 : ties ? 5 : 1000000;
    int *keys = input_ints(t, name, n, below);
    bool is_a = *name == 'a';
    for (int i = 0; i < n; i++) {
        if (kind == (is_a ? B_FIRST : A_FIRST))
            keys[i] += below;
        if (kind == GAP && is_a)
            keys[i] += i % 2 ? below : -below;
        if (kind == NEAR_ZERO)
            keys[i] -= 2;
        if (kind == WIDE) /* huge, and too close for a float to tell apart */
            keys[i] = i % 2 ? INT_MAX - keys[i] % 4 : INT_MIN + keys[i] % 4;
    }
    qsort(keys, n, sizeof *keys, compare);
    return keys;
}

static struct budget even_shares(int n, int items)
{
    int reads = 4 * items;
    for (; n > 0; n /= 2)
        reads += 8;
    return (struct budget){
        .reads = reads, .writes = 2 * items,
        .limits = {{"most.shared_reads", 2 * reads, "reads of shared memory"}}};
}

/* A case's n is na + nb, and its cols is the outputs for each thread. */
static void play(struct trial *t, struct size s)
{
    int na = length_of_a(s), nb = s.n - na;
    int *a = sorted_keys(t, "a", na, s.kind);
    int *b = sorted_keys(t, "b", nb, s.kind);
    if (s.fill == COUNTING) {
        memcpy(a, (int[]){1, 3, 3, 8, 9}, sizeof(int[5]));
        memcpy(b, (int[]){2, 3, 4, 5, 6, 7, 9}, sizeof(int[7]));
    }
    *input_ints(t, "items", 1, 1) = s.cols;
    struct array out = output_any_ints(t, "out", s.n);
    struct array origin = output_ints(t, "origin", s.n);
    merge_cpu(a, b, out.expected_ints, origin.expected_ints, na, nb);
    merge_gpu(a, b, out.actual_ints, origin.actual_ints, na, nb, s.cols);
    t->budget = even_shares(s.n, s.cols);
}

const struct puzzle puzzle = {"merge", play, {
    {COUNTING, .n = 12, .cols = 4, .names = {.n = "na + nb", .cols = "items"}},
    {RANDOM, .n = 1, .cols = 1, .kind = NO_A, .what = "a empty"},
    {RANDOM, .n = 1, .cols = 4, .kind = NO_B, .what = "b empty"},
    {RANDOM, .n = 37, .cols = 3, .kind = NO_A, .what = "a empty"},
    {RANDOM, .n = 37, .cols = 3, .kind = NO_B, .what = "b empty"},
    {RANDOM, .n = 17, .cols = 1},
    {RANDOM, .n = 64, .cols = 4},
    {RANDOM, .n = 99, .cols = 2, .more = {.n = 200, .cols = 5}},
    {RANDOM, .n = 75, .cols = 4, .kind = WIDE, .what = "extreme keys"},
    {RANDOM, .n = 901, .cols = 7, .kind = TIES, .what = "many ties"},
    {RANDOM, .n = 902, .cols = 4, .kind = EQUAL, .what = "all keys equal"},
    {RANDOM, .n = 903, .cols = 4, .kind = FEW_A, .what = "three keys in a"},
    {RANDOM, .n = 904, .cols = 4, .kind = FEW_B, .what = "three keys in b"},
    {RANDOM, .n = 905, .cols = 4, .kind = A_FIRST, .what = "a below b"},
    {RANDOM, .n = 906, .cols = 4, .kind = B_FIRST, .what = "b below a"},
    {RANDOM, .n = 907, .cols = 4, .kind = GAP, .what = "b in one gap of a"},
    {RANDOM, .n = 4001, .cols = 64, .more.n = 99},
    {RANDOM, .n = 190000, .cols = 64, .more.n = 9999, .large = true},
    {RANDOM, .n = 601, .cols = 37, .kind = TIES, .what = "many ties"},
    {RANDOM, .n = 132000, .cols = 63, .kind = FEW_B, .what = "three keys in b",
     .large = true},
    {RANDOM, .n = 256, .cols = 16, .kind = HALVES, .what = "equal lengths"},
    {RANDOM, .n = 2, .cols = 2, .kind = HALVES, .what = "equal lengths"},
    {RANDOM, .n = 200, .cols = 24},
    {RANDOM, .n = 132000, .cols = 61, .kind = FEW_A, .what = "three keys in a",
     .large = true},
    {RANDOM, .n = 950, .cols = 5, .kind = NEAR_ZERO, .what = "keys near zero"},
    /* The answer is at one end of a long search, with few reads to spare. */
    {RANDOM, .n = 170000, .cols = 8, .kind = A_FIRST, .what = "a below b",
     .large = true},
    {RANDOM, .n = 170000, .cols = 64, .kind = B_FIRST, .what = "b below a",
     .large = true},
    {RANDOM, .n = 4, .cols = 1, .more = {.n = 296, .cols = 7},
     .sweep = 24, .fuzz = true,
     .kinds = {TIES, EQUAL, WIDE, GAP, HALVES}},
    {RANDOM, .n = 4, .cols = 1, .more = {.n = 1096, .cols = 63},
     .sweep = 24, .fuzz = true,
     .kinds = {TIES, NO_A, NO_B, FEW_A, FEW_B, A_FIRST, B_FIRST, HALVES}},
}};
