/* Warp and Weave: tangled from book/23-irregular.nw. */
#include <string.h>

#include "../common/puzzle.h"

void bfs_cpu(const int *row_ptr, const int *col_idx, int *levels, int vertices,
             int source);
int bfs_gpu(const int *row_ptr, const int *col_idx, int *levels, int *joined,
            int vertices, int source);

/* A STAR's source leads to most vertices, and those to the others. With HUBS,
   a few vertices of the second frontier have nearly all its edges. A large
   frontier runs backwards, or a near miss of the owner would find the edge. */
enum { CHAIN = 1, DENSE, STAR, HUBS, DEAD_ENDS, NEARLY_REGULAR, WIDENING };

static int degree_of(struct trial *t, struct size s, int v)
{
    if (s.kind == WIDENING)
        return 2;
    if (s.kind == CHAIN || s.kind == DENSE)
        return s.kind == CHAIN ? 1 : s.n;
    if (v == s.n / 2 && s.large)
        return 140000;
    if (v == s.n / 2)
        return s.kind == 0 ? 3 : s.kind == HUBS ? 40 : s.n / 2;
    if (s.kind == HUBS && (v == 7 || v == 8 || v == 39))
        return s.n;
    if (s.kind == DEAD_ENDS)
        return v % 97 == 50 ? 2 : 0;
    if (s.kind == NEARLY_REGULAR) /* the total hides the two exceptions */
        return v == 10 ? 0 : v == 11 ? 2 : 1;
    return draw_below(t, s.kind == STAR ? 3 : 5);
}

static int *choose_edges(struct trial *t, struct size s, int *row_ptr)
{
    for (int v = 0; v < s.n; v++)
        row_ptr[v + 1] = row_ptr[v] + degree_of(t, s, v);
    int *col_idx = input_ints(t, "col_idx", row_ptr[s.n], s.n);
    for (int v = 0; s.kind == CHAIN && v < s.n; v++)
        col_idx[v] = (v + 1) % s.n;
    int first = row_ptr[s.n / 2], end = row_ptr[s.n / 2 + 1];
    for (int e = first; s.kind >= STAR && e < end; e++)
        col_idx[e] = s.large ? end - 1 - e : e - first;
    for (int e = 0; s.kind == NEARLY_REGULAR && e < first; e++)
        col_idx[e] = s.n - 1 - e;
    /* One warp meets vertices whose numbers agree in their low bits. */
    for (int bit = 5; s.large && s.kind >= STAR && bit < 18; bit++) {
        int *near = &col_idx[first + bit], *far = &col_idx[first + (1 << bit)];
        int v = *near;
        *near = *far, *far = v;
    }
    return col_idx;
}

/* As in Pascal's triangle, each frontier is one longer than the last. */
static void widen(int *col_idx, int n)
{
    for (int u = 0, width = 1; u < n; u++) {
        width += u == width * (width + 1) / 2;
        int v = (n / 2 + u) % n, edge = 2 * v;
        col_idx[edge] = (v + width) % n;
        col_idx[edge + 1] = (v + width + 1) % n;
    }
}

static int *set_example(struct trial *t, int *row_ptr)
{
    memcpy(row_ptr, (int[]){0, 3, 4, 4, 8, 9, 9, 11, 11}, sizeof(int[9]));
    return memcpy(input_ints(t, "col_idx", 11, 1),
                  (int[]){1, 2, 3, 4, 0, 4, 5, 6, 7, 5, 7}, sizeof(int[11]));
}

static void play(struct trial *t, struct size s)
{
    int *row_ptr = input_ints(t, "row_ptr", s.n + 1, 1);
    int *col_idx = s.fill == COUNTING ? set_example(t, row_ptr)
                                      : choose_edges(t, s, row_ptr);
    if (s.kind == WIDENING)
        widen(col_idx, s.n);
    int source = s.fill == COUNTING ? 0 : s.n / 2;
    *input_ints(t, "source", 1, 1) = source;
    struct array levels = output_any_ints(t, "levels", s.n);
    struct array joined = output_ints(t, "joined", s.n);
    bfs_cpu(row_ptr, col_idx, levels.expected_ints, s.n, source);
    struct array found = output_ints(t, "found", 1);
    *found.expected_ints = 0;
    for (int v = 0; v < s.n; v++) {
        joined.expected_ints[v] = levels.expected_ints[v] >= 0;
        *found.expected_ints += levels.expected_ints[v] > 0;
    }
    *found.actual_ints = bfs_gpu(row_ptr, col_idx, levels.actual_ints,
                                 joined.actual_ints, s.n, source);
    t->budget = (struct budget){
        .reads = 60, .writes = 5,
        .limits = {{"most.shared_reads", 60, "reads of shared memory"}}};
}

const struct puzzle puzzle = {"bfs", play, {
    {COUNTING, .n = 8, .names = {.n = "vertices"}},
    {RANDOM, .n = 1},
    {RANDOM, .n = 9, .kind = CHAIN, .what = "a ring"},
    {RANDOM, .n = 32, .kind = DENSE, .what = "many ways to each vertex"},
    {RANDOM, .n = 45},
    {RANDOM, .n = 300, .more.n = 300},
    {RANDOM, .n = 999, .more.n = 99, .kind = HUBS, .what = "three hubs"},
    {RANDOM, .n = 700, .kind = STAR, .what = "a wide frontier"},
    {RANDOM, .n = 900, .kind = DEAD_ENDS, .what = "mostly dead ends"},
    {RANDOM, .n = 260, .kind = CHAIN, .what = "a ring", .large = true},
    {RANDOM, .n = 199000, .more.n = 999, .kind = DEAD_ENDS, .large = true,
     .what = "a wide frontier of dead ends"},
    {RANDOM, .n = 1, .more.n = 39,
     .sweep = 16, .fuzz = true, .kinds = {CHAIN, DENSE}},
    {RANDOM, .n = 41, .more.n = 259, .sweep = 16, .fuzz = true,
     .kinds = {STAR, HUBS, DEAD_ENDS}},
    {RANDOM, .n = 257, .kind = NEARLY_REGULAR, .what = "nearly equal degrees"},
    {RANDOM, .n = 2211, .kind = WIDENING, .what = "frontiers of 1 to 66"},
}};
