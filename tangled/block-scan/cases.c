/* Warp and Weave: tangled from book/12-scan.nw. */
#include <string.h>

#include "../common/sentinels.h"

void block_scan_cpu(const float *a, float *out, int n);
void block_scan_gpu(const float *a, float *out, int n);

enum { PRECISE = OWN_KINDS, LEVEL = LIKE_PADDING + 1 };

static void play(struct trial *t, struct size s)
{
    static const float example[] = {3, 1, 4, 1, 5, 9, 2, 6};
    float *a = input(t, "a", 1, s.n);
    if (s.fill == COUNTING)
        memcpy(a, example, sizeof example);
    if (s.kind == PRECISE)
        draw_floats(t, a, s.n, 1e5f, 2e5f);
    if (has_giant(s))
        add_giant(t, a, s.n);
    plant_gaps(t, a, s.n, 16);
    make_faint(t, a, s.n);
    plant_billions(t, a, s.n);
    plant_lowest(t, a, s.n);
    for (int i = 0; s.kind == LEVEL && i < s.n; i++)
        a[i] = a[i - i % 16];
    struct array out = output(t, "out", 1, s.n);
    block_scan_cpu(a, out.expected, s.n);
    block_scan_gpu(a, out.actual, s.n);
    int blocks = (s.n + 15) / 16;
    t->budget = (struct budget){
        .reads = 1, .writes = 1, .via_shared = true,
        .limits = {{"additions", 30 * blocks, "additions in all"},
                   {"barriers", 12 * blocks, "barriers in all"},
                   {"handovers", 12, "barriers of either kind that it needs"},
                   {"most.additions", 8, "additions"}}};
}

const struct puzzle puzzle = {"block-scan", play, {
    {COUNTING, .n = 8}, {ONES, .n = 16}, {RANDOM, .n = 1}, {RANDOM, .n = 17},
    {RANDOM, .n = 77}, {RANDOM, .n = 2}, {RANDOM, .n = 3}, {RANDOM, .n = 15},
    {RANDOM, .n = 32}, {RANDOM, .n = 257, .more.n = 30},
    {RANDOM, .n = 29, .kind = PRECISE, .what = "large numbers"},
    {RANDOM, .n = 1049000, .more.n = 999, .large = true},
    {RANDOM, .n = 16, UNEVEN},
    {RANDOM, .n = 21, MINUTE}, {ZEROS, .n = 5}, {RANDOM, .n = 16, GREATEST},
    {RANDOM, .n = 16, UNEVEN_END},
    {RANDOM, .n = 6}, {RANDOM, .n = 9}, {RANDOM, .n = 12}, {RANDOM, .n = 20},
    {RANDOM, .n = 7}, {RANDOM, .n = 10}, {RANDOM, .n = 11}, {RANDOM, .n = 14},
    {RANDOM, .n = 103, GAPS},
    {RANDOM, .n = 21, FAINT},
    {RANDOM, .n = 21, BILLIONS},
    {RANDOM, .n = 1, .more.n = 199, MINUTE, .sweep = 40, .fuzz = true,
     .kinds = {PRECISE, ONE_GIANT, NEAR_MAX, LAST_GIANT}},
    {RANDOM, .n = 21, DEEPEST},
    {RANDOM, .n = 64, .kind = LEVEL, .what = "constant tiles"},
}};
