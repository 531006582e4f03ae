/* Warp and Weave: tangled from book/23-irregular.nw. */
#include <limits.h>

#include "../common/puzzle.h"

#ifndef BLOCK
#define BLOCK 4
#endif

enum { NOTHING, AGGREGATE, PREFIX };

void lookback_cpu(const int *a, int *out, int n);
void lookback_gpu(const int *a, int *out, int *ticket, int *status,
                  int *aggregates, int *prefixes, int n);

/* Flags, in a case's kind. */
enum { SLOW = 1, SOME_FINISHED = 2, POSITIVE = 4, NEGATIVE = 8 };
enum { ALL_BUT_ONE = 16 }; /* of the blocks are slow */

struct tiles {
    struct array out, aggregates, prefixes, status;
};

static void expect_all(struct tiles x, int n)
{
    const int *out = x.out.expected_ints;
    for (int j = 0, before = 0; j * BLOCK < n; j++) {
        int prefix = out[(j + 1) * BLOCK < n ? (j + 1) * BLOCK - 1 : n - 1];
        x.aggregates.expected_ints[j] = prefix - before;
        x.prefixes.expected_ints[j] = before = prefix;
        x.status.expected_ints[j] = PREFIX;
        x.status.actual_ints[j] = NOTHING;
    }
}

/* What the tile has not published is blank, and must stay so. */
static void play_tile(struct tiles x, int j, int state)
{
    struct array ready = state == PREFIX ? x.prefixes : x.aggregates;
    struct array other = state == PREFIX ? x.aggregates : x.prefixes;
    ready.actual_ints[j] = ready.expected_ints[j];
    other.expected_ints[j] = -1;
    x.status.actual_ints[j] = x.status.expected_ints[j] = state;
    for (int i = j * BLOCK; i < (j + 1) * BLOCK; i++)
        x.out.expected_ints[i] = -1;
}

static int *choose_integers(struct trial *t, struct size s)
{
    static const int digits[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9};
    bool wide = s.kind & (POSITIVE | NEGATIVE);
    int *a = input_ints(t, "a", s.n, wide ? INT_MAX / s.n : 200);
    for (int i = 0; i < s.n; i++)
        if (s.fill == COUNTING)
            a[i] = digits[i];
        else if (!(s.kind & POSITIVE))
            a[i] = wide ? -a[i] : a[i] - 50;
    return a;
}

static void play(struct trial *t, struct size s)
{
    int *a = choose_integers(t, s), tiles = (s.n + BLOCK - 1) / BLOCK;
    struct tiles x;
    x.out = output_ints(t, "out", s.n);
    x.aggregates = output_ints(t, "aggregates", tiles);
    x.prefixes = output_ints(t, "prefixes", tiles);
    x.status = output_ints(t, "status", tiles);
    struct array ticket = output_ints(t, "ticket", 1);
    lookback_cpu(a, x.out.expected_ints, s.n);
    expect_all(x, s.n);
    int drawn = s.kind & SLOW ? tiles * 3 / 4 : 0;
    if (s.kind & ALL_BUT_ONE)
        drawn = tiles - 1;
    int finished = s.kind & SOME_FINISHED ? drawn / 2 : 0;
    for (int j = 0; j < drawn; j++)
        play_tile(x, j, j == 0 || j == finished ? PREFIX : AGGREGATE);
    *ticket.actual_ints = drawn, *ticket.expected_ints = tiles;
    lookback_gpu(a, x.out.actual_ints, ticket.actual_ints, x.status.actual_ints,
                 x.aggregates.actual_ints, x.prefixes.actual_ints, s.n);
    if (*x.aggregates.actual_ints == -1)
        *x.aggregates.expected_ints = -1;
    enum { A = 1, OUT = 2, STATUS = 8, AGGREGATES = 16, PREFIXES = 32 };
    t->budget = (struct budget){.touch_once = A | OUT, .write_first = STATUS,
                                .fenced = AGGREGATES | PREFIXES,
                                .by_ticket = OUT};
}

#define SLOW_BLOCKS .what = "after slow blocks"

const struct puzzle puzzle = {"lookback", play, {
    {COUNTING, .n = 11}, {COUNTING, .n = 15, .kind = SLOW, SLOW_BLOCKS},
    {RANDOM, .n = 1},    {RANDOM, .n = 4},   {RANDOM, .n = 5},
    {RANDOM, .n = 64},   {RANDOM, .n = 257, .more.n = 99},
    {RANDOM, .n = 700, .more.n = 99},
    {RANDOM, .n = 61, .kind = POSITIVE, .what = "large integers"},
    {RANDOM, .n = 62, .kind = NEGATIVE, .what = "negative integers"},
    {RANDOM, .n = 50, .kind = SLOW | SOME_FINISHED | POSITIVE, SLOW_BLOCKS},
    {RANDOM, .n = 400, .more.n = 99, .kind = SLOW, SLOW_BLOCKS},
    {RANDOM, .n = 66000, .more.n = 999, .kind = SLOW | SOME_FINISHED,
     SLOW_BLOCKS, .large = true},
    {ZEROS, .n = 40, .kind = SLOW | SOME_FINISHED | POSITIVE, SLOW_BLOCKS},
    {RANDOM, .n = 100000, .kind = ALL_BUT_ONE, SLOW_BLOCKS, .large = true},
    {RANDOM, .n = 1, .more.n = 299, .sweep = 32, .fuzz = true,
     .kinds = {POSITIVE, NEGATIVE, SLOW, SLOW | SOME_FINISHED | POSITIVE}},
}};
