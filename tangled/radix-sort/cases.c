/* Warp and Weave: tangled from book/12-scan.nw. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "../common/puzzle.h"

void radix_sort_pass_cpu(const int *keys, int *out, int bit, int n);
void radix_sort_pass_gpu(const int *keys, int *out, int bit, int n);

/* WIDE keys have all 31 bits. Most LOPSIDED ones end in binary 01, and all
   ALIKE ones do. Each LONE key has a bit to itself. */
enum { WIDE = 1, LOPSIDED, ALIKE, LONE };

static int count_bits(struct size s)
{
    if (s.kind == LONE)
        return s.n;
    if (s.kind != 0)
        return s.kind == WIDE ? 31 : 2;
    return s.fill == RANDOM ? 5 : s.n == 8 ? 3 : 2;
}

static int *choose_keys(struct trial *t, struct size s)
{
    static const int example[] = {3, 1, 4, 1, 5, 7, 2, 6};
    int below = s.kind == WIDE ? INT_MAX : 1 << count_bits(s);
    int *keys = input_ints(t, "keys", s.n, below);
    if (s.fill == COUNTING && s.n == 8)
        memcpy(keys, example, sizeof example);
    if (s.kind == WIDE)
        keys[s.n / 2] = INT_MAX; /* which sorts often use as padding */
    for (int i = 0; s.kind == LOPSIDED && i < s.n; i++)
        keys[i] = draw_below(t, 16) > 0 ? 4 * i + 1 : 4 * i + keys[i];
    for (int i = 0; s.kind == ALIKE && i < s.n; i++)
        keys[i] = 4 * draw_below(t, 25) + 1;
    for (int i = 0; s.kind == LONE && i < s.n; i++)
        keys[i] = 1 << (s.n - 1 - i);
    /* High bits, which are too slow to sort by, must still be carried along. */
    for (int i = 0; s.n > 256 && i < s.n; i++)
        keys[i] |= draw_below(t, 1 << 10) << 21;
    return keys;
}

static void show_pass(struct trial *t, const int *keys, int bit, int n)
{
    int *ones = input_ints(t, "ones", n, 1);
    for (int i = 0, count = 0; i < n; i++)
        ones[i] = count += (keys[i] >> bit) & 1;
    *input_ints(t, "bit", 1, 1) = bit;
}

static void play(struct trial *t, struct size s)
{
    int *keys = choose_keys(t, s), *before = malloc(s.n * sizeof *keys);
    if (!before)
        abort();
    struct array out = output_ints(t, "out", s.n);
    /* Play the passes until one goes wrong */
    size_t bytes = s.n * sizeof *keys;
    memcpy(out.expected_ints, keys, bytes);
    for (int bit = 0; bit < count_bits(s); bit++) {
        memcpy(before, out.expected_ints, bytes);
        radix_sort_pass_cpu(before, out.expected_ints, bit, s.n);
        radix_sort_pass_gpu(before, out.actual_ints, bit, s.n);
        if (memcmp(out.actual_ints, out.expected_ints, bytes) != 0) {
            memcpy(keys, before, bytes); /* so that this pass's are shown */
            show_pass(t, keys, bit, s.n);
            break;
        }
    }
    free(before);
    t->budget = (struct budget){.reads = 4, .writes = 1,
                                .limits = {{"most.atomics", 0, "atomics"}}};
}

const struct puzzle puzzle = {"radix-sort", play, {
    {COUNTING, .n = 8}, {COUNTING, .n = 9}, {ONES, .n = 5}, {RANDOM, .n = 1},
    {RANDOM, .n = 71},  {ONES, .n = 2},     {ONES, .n = 3},
    {RANDOM, .n = 257, .more.n = 99},
    {RANDOM, .n = 13, .more.n = 7, .kind = WIDE, .what = "keys of 31 bits"},
    {RANDOM, .n = 263000, .more.n = 999, .kind = LOPSIDED, .large = true},
    {RANDOM, .n = 10, .kind = ALIKE, .what = "passes that move nothing"},
    {RANDOM, .n = 7, .kind = LONE, .what = "a single 1 in each pass"},
    {RANDOM, .n = 4096, .large = true},
    {RANDOM, .n = 1, .more.n = 139,
     .sweep = 16, .fuzz = true, .kinds = {LOPSIDED, ALIKE}},
    {RANDOM, .n = 1, .more.n = 39, .sweep = 8, .fuzz = true,
     .kinds = {LOPSIDED, ALIKE, WIDE}},
    {RANDOM, .n = 33001, .kind = LOPSIDED, .large = true},
}};
