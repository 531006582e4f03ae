/* Warp and Weave: tangled from book/14-bugs.nw. */
#include "../common/puzzle.h"

void fix_overrun_cpu(const int *marks, int *bins, int n);
void fix_overrun_gpu(const int *marks, int *bins, int n);

enum { EVERY_MARK = 1, FULL_MARKS };

static void play(struct trial *t, struct size s)
{
    int *marks = input_ints(t, "marks", s.n, 101);
    for (int i = 0; i < s.n; i++)
        if (s.kind == FULL_MARKS)
            marks[i] = 100;
        else if (s.fill == COUNTING && s.kind != EVERY_MARK)
            marks[i] *= 10;
    if (s.fill == RANDOM)
        marks[s.n / 2] = 100;
    struct array bins = output_ints(t, "bins", 10);
    fix_overrun_cpu(marks, bins.expected_ints, s.n);
    fix_overrun_gpu(marks, bins.actual_ints, s.n);
    t->budget = (struct budget){.reads = 2, .writes = 1, .via_shared = true,
                                .updates = 15, .limits = {
        {"overwrites", 0, "stores that could undo another block's addition"},
    }};
}

const struct puzzle puzzle = {"fix-overrun", play, {
    {COUNTING, .n = 10}, {COUNTING, .n = 11}, {RANDOM, .n = 1},
    {RANDOM, .n = 48},   {RANDOM, .n = 203},
    {RANDOM, .n = 2},    {RANDOM, .n = 3},    {RANDOM, .n = 16},
    {RANDOM, .n = 17, .more.n = 30},
    {COUNTING, .n = 101, .kind = EVERY_MARK, .what = "every mark once"},
    {ONES, .n = 257, .kind = FULL_MARKS, .what = "all with full marks"},
    {RANDOM, .n = 66000, .more.n = 999, .large = true},
    {ONES, .n = 65537, .large = true},
    {RANDOM, .n = 24},
    {RANDOM, .n = 1, .more.n = 399,
     .sweep = 32, .fuzz = true, .kinds = {FULL_MARKS}},
}};
