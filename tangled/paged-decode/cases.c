/* Warp and Weave: tangled from book/31-inference.nw. */
#include <math.h>
#include <stdlib.h>

#include "../common/puzzle.h"
#include "batch.h"

void paged_decode_cpu(const float *query, const float *k, const float *v,
                      const int *pages, int length, float *out, int dim,
                      int page_size, size_t width);
void paged_decode_gpu(struct batch b, float *out);

/* A case's kind is its row here, and its n is the first sequence's length. */
enum { EXAMPLE, SINGLE, GROUPED, FAR, SPOILT, MANY, WIDE, NARROW, ODD, LONG };
enum { FAR_NARROW = LONG + 1, FAR_WIDE };
/* From here on, the table has room to spare, and holds stale entries. */
enum { STALE = FAR_WIDE + 1, STALE_WIDE, STALE_ODD, SLOTS, POOL, PEAK };
enum { PEAK_WIDE = PEAK + 1, PRIME, DRAWN, CROWDED };
static const int shapes[][5] = {
    {1, 1, 1, 4, 2},  {1, 1, 1, 4, 4},   {3, 6, 2, 32, 4},   {1, 3, 1, 4, 3},
    {2, 2, 2, 20, 5}, {8, 32, 8, 12, 1}, {1, 2, 2, 128, 64}, {2, 2, 1, 64, 16},
    {2, 6, 3, 100, 45}, {1, 1, 1, 4, 1}, {1, 3, 1, 64, 4}, {1, 3, 1, 128, 8},
    {2, 1, 1, 64, 2}, {2, 1, 1, 128, 8}, {2, 2, 1, 96, 24},
    {1, 1, 1, 64, 1}, {1, 1, 1, 4, 1}, {1, 2, 2, 64, 16}, {2, 2, 2, 128, 64},
    {1, 1, 1, 4, 61},
};

static bool is_far(struct size s)
{
    return s.kind == FAR || s.kind == FAR_NARROW || s.kind == FAR_WIDE;
}

static bool is_spoilt(struct size s)
{
    return s.kind == SPOILT || s.kind >= STALE;
}

/* The pages are shuffled, and one is left over: page 0, if it is to be NaN. */
static void deal_pages(struct trial *t, struct batch b)
{
    int *order = calloc(b.pages, sizeof(int));
    if (!order)
        abort();
    for (int i = 0; i < b.pages; i++) {
        int j = draw_below(t, i + 1);
        order[i] = order[j];
        order[j] = i;
    }
    for (int i = 0; is_spoilt(t->size) && i < b.pages; i++)
        order[i] = order[i] == 0 ? order[b.pages - 1] : order[i];
    for (int s = 0, at = 0; s < b.sequences; s++) {
        b.lengths[s] = s == 0 ? t->size.n : 1 + draw_below(t, t->size.n);
        int unused = t->size.kind < STALE ? -9 : s == 0 ? 0 : 1000000;
        for (int i = 0; i < b.max_pages; i++, at++)
            b.table[at] = i * b.page_size < b.lengths[s] ? order[at] : unused;
    }
    free(order);
}

static void spoil_spare_slots(struct batch b)
{
    int width = b.kv_heads * b.dim, size = b.page_size;
    for (int d = 0; d < size * width; d++)
        b.k_cache[d] = b.v_cache[d] = NAN;
    for (int s = 0; s < b.sequences; s++)
        for (int i = b.lengths[s]; i % size > 0; i++) {
            int at = (b.table[s * b.max_pages + i / size] * size + i % size);
            for (int d = at * width; d < (at + 1) * width; d++)
                b.k_cache[d] = b.v_cache[d] = NAN;
        }
}

/* By head, the scores are near -100,000, far apart, and near 100,000. Coarse
   keys keep them exact. The second head's peak is late in the sequence. */
static void move_scores(struct batch b)
{
    static const float q[][2] = {{-200, 1}, {0, 200}, {200, 1}};
    float scale = floorf(sqrtf((float)b.dim) / 2);
    for (int i = 0; i < 3 * b.dim; i++)
        b.q[i] = i % b.dim < 2 ? scale * q[i / b.dim][i % b.dim] : 0;
    for (int i = 0; i < b.pages * b.page_size * b.dim; i++)
        b.k_cache[i] = i % b.dim == 0 ? 999 : rintf(b.k_cache[i] * 2);
    int late = b.table[b.max_pages * 3 / 4];
    b.k_cache[(late * b.page_size + 1) * b.dim + 1] = 8;
}

/* Puts one token's score hundreds above the rest, so that exp overflows if the
   maximum overlooks it. Each head must have keys of its own. */
static void raise_peak(struct batch b, int head, int token)
{
    int slot = b.table[token / b.page_size] * b.page_size + token % b.page_size;
    for (int d = head * b.dim; d < (head + 1) * b.dim; d++)
        b.k_cache[slot * b.kv_heads * b.dim + d] = 40 * b.q[d];
}

static void set_example(struct batch b)
{
    static const float scores[] = {2, 5, 0, 0, 1, 3};
    static const float values[] = {30, 40, 0, 0, 10, 20};
    for (int i = 0; i < 6 * 4; i++) {
        b.q[i % 4] = i % 4 == 0 ? 2 : 0;
        b.k_cache[i] = i % 4 == 0 ? scores[i / 4] : 0;
        b.v_cache[i] = values[i / 4];
    }
    b.table[0] = 2;
    b.table[1] = 0;
}

/* The last two kinds have no row in the table. DRAWN takes two of its sizes
   from the case. */
static struct batch shape_of(struct trial *t, struct size s)
{
    if (s.kind == CROWDED) {
        int group = 5 + draw_below(t, 28), kv_heads = 32 / group;
        return (struct batch){1, group * kv_heads, kv_heads, 4, .page_size = 2};
    }
    if (s.kind != DRAWN) {
        const int *shape = shapes[s.kind];
        return (struct batch){shape[0], shape[1], shape[2], shape[3],
                              .page_size = shape[4]};
    }
    int kv_heads = 1 + draw_below(t, 2), group = 1 + draw_below(t, 3);
    return (struct batch){1 + draw_below(t, 2), group * kv_heads, kv_heads,
                          4 * s.cols, .page_size = s.rows};
}

static struct batch new_batch(struct trial *t, struct size s)
{
    struct batch b = shape_of(t, s);
    b.max_pages = (s.n + b.page_size - 1) / b.page_size;
    if (s.kind >= STALE)
        b.max_pages = s.kind == POOL ? 16384 : 2 * b.max_pages;
    b.pages = s.kind == POOL ? 100000 : b.sequences * b.max_pages + 1;
    int rows = b.pages * b.page_size, width = b.kv_heads * b.dim;
    b.q = input(t, "q", b.sequences * b.heads, b.dim);
    b.k_cache = input(t, "k_cache", rows, width);
    b.v_cache = input(t, "v_cache", rows, width);
    b.table = input_ints(t, "table", b.sequences * b.max_pages, 1);
    b.lengths = input_ints(t, "lengths", b.sequences, 1);
    draw_floats(t, b.q, b.sequences * b.heads * b.dim, -2, 2);
    draw_floats(t, b.k_cache, rows * width, -2, 2);
    draw_floats(t, b.v_cache, rows * width, -8, 8);
    deal_pages(t, b);
    if (s.kind == EXAMPLE)
        set_example(b);
    if (is_far(s))
        move_scores(b);
    if (s.kind == PEAK || s.kind == PEAK_WIDE) {
        raise_peak(b, 0, s.n - 1);
        raise_peak(b, 1, s.n / 4);
    }
    if (is_spoilt(s))
        spoil_spare_slots(b);
    return b;
}

static struct budget split(int n)
{
    return (struct budget){.optimised = true, .rates = {
        {"most.global_reads", .most = 5 * n / 2.0 + 16,
         .what = "global reads by a thread",
         .advice = "Share the pages among the warps, and read each once."},
        {"global_load.bytes", "global_load.sectors", .least = 24,
         .what = "bytes read a sector",
         .advice = "Let the lanes of a warp read one key together."},
        {"local_store.bytes", .most = 0, .what = "bytes put in local memory",
         .advice = "Use each score as soon as it is made, and keep none."},
    }};
}

static void play(struct trial *t, struct size s)
{
    struct batch b = new_batch(t, s);
    struct array out = output(t, "out", b.sequences * b.heads, b.dim);
    t->arrays[5].tolerance = is_far(s) ? 0.05 : 5e-5;
    for (int i = 0; i < b.sequences * b.heads; i++) {
        int sequence = i / b.heads, at = i * b.dim;
        int first = sequence * b.max_pages;
        int kv = i % b.heads * b.kv_heads / b.heads * b.dim;
        paged_decode_cpu(b.q + at, b.k_cache + kv, b.v_cache + kv,
                         b.table + first, b.lengths[sequence],
                         out.expected + at, b.dim, b.page_size,
                         (size_t)b.kv_heads * b.dim);
    }
    paged_decode_gpu(b, out.actual);
    if (s.n % 256 == 0 && b.dim % 64 == 0 &&
        (b.page_size & (b.page_size - 1)) == 0)
        t->budget = split(s.n);
}

const struct puzzle puzzle = {"paged-decode", play, {
    {COUNTING, .n = 4,
     .names = {.n = "length", .rows = "page_size", .cols = "dim / 4"}},
    {RANDOM, .n = 1, .kind = SINGLE, .what = "pages of 4"},
    {RANDOM, .n = 19, .more.n = 12, .kind = GROUPED,
     .what = "3 sequences, 6 heads of 32 sharing 2, pages of 4"},
    {RANDOM, .n = 29, .kind = FAR, .what = "extreme scores"},
    {RANDOM, .n = 23, .kind = SPOILT, .what = "NaN in the spare slots"},
    {RANDOM, .n = 70, .kind = WIDE, .what = "2 heads of 128, pages of 64"},
    {RANDOM, .n = 256, .kind = NARROW,
     .what = "2 sequences, 2 heads of 64 sharing 1, pages of 16"},
    {RANDOM, .n = 3, .kind = MANY, .large = true,
     .what = "8 sequences, 32 heads of 12 sharing 8, pages of 1"},
    {RANDOM, .n = 1100, .kind = SINGLE, .large = true, .what = "pages of 4"},
    {RANDOM, .n = 512, .kind = WIDE, .large = true,
     .what = "2 heads of 128, pages of 64"},
    {RANDOM, .n = 2, .kind = FAR, .large = true, .what = "extreme scores"},
    {RANDOM, .n = 88, .kind = ODD, .large = true,
     .what = "2 sequences, 6 heads of 100 sharing 3, pages of 45"},
    {RANDOM, .n = 1100, .kind = LONG, .large = true, .what = "pages of 1"},
    {RANDOM, .n = 3, .kind = STALE, .large = true,
     .what = "a head of 64, NaN in the spare slots, a stale table"},
    {RANDOM, .n = 13, .kind = STALE_WIDE, .large = true,
     .what = "a head of 128, NaN in the spare slots, a stale table"},
    {RANDOM, .n = 64, .kind = STALE_ODD, .large = true,
     .what = "2 heads of 96 sharing 1, pages of 24, a stale table"},
    {RANDOM, .n = 256, .kind = STALE, .large = true,
     .what = "a head of 64, pages of 2, a table half in use"},
    {RANDOM, .n = 256, .kind = WIDE, .large = true,
     .what = "2 heads of 128, pages of 64"},
    {RANDOM, .n = 256, .kind = SLOTS, .large = true,
     .what = "a head of 64, pages of 1"},
    {RANDOM, .n = 40, .kind = POOL, .large = true,
     .what = "a cache of 100,000 pages, and a table with room for 16,384"},
    {RANDOM, .n = 1087, .kind = PEAK, .large = true,
     .what = "2 heads of 64, pages of 16, one score far above the rest"},
    {RANDOM, .n = 191, .kind = PEAK_WIDE, .large = true,
     .what = "2 sequences, pages of 64, one score far above the rest"},
    {RANDOM, .n = 1099, .kind = PRIME, .large = true, .what = "pages of 61"},
    {RANDOM, .n = 1, .more.n = 39, .kind = SINGLE, .what = "pages of 4",
     .sweep = 8,
     .fuzz = true, .kinds = {FAR, SPOILT, NARROW, STALE, STALE_WIDE, WIDE}},
    {RANDOM, .n = 1, .rows = 1, .cols = 1,
     .sweep = 16, .fuzz = true, .kind = DRAWN,
     .more = {.n = 39, .rows = 15, .cols = 31},
     .what = "a stale table"},
    {RANDOM, .n = 19, .kind = FAR_NARROW, .large = true,
     .what = "3 heads of 64, extreme scores"},
    {RANDOM, .n = 19, .kind = FAR_WIDE, .large = true,
     .what = "3 heads of 128, extreme scores"},
    {RANDOM, .n = 2, .kind = CROWDED, .sweep = 8,
     .what = "groups of five heads or more"},
}};
