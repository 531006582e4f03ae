/* Warp and Weave: tangled from book/13-stencils.nw. */
#include <string.h>

#include "../common/sentinels.h"

void spmv_cpu(const int *row_ptr, const int *col_idx, const float *values,
              const float *x, float *out, int rows);
void spmv_gpu(const int *row_ptr, const int *col_idx, const float *values,
              const float *x, float *out, int rows, int cols);

enum { ALL_LONG = 1, ONE_ROW, PRECISE, TINY, STAIRS, UNEQUAL, BRIMFUL };

/* A case's n is the length of its middle row, which is the longest. */
static void play(struct trial *t, struct size s)
{
    /* Choose the rows' lengths and the non-zeros' positions */
    int below = s.kind == ALL_LONG ? s.n : s.kind == ONE_ROW ? 1 : 5;
    int *row_ptr = input_ints(t, "row_ptr", s.rows + 1, below);
    if (s.fill == COUNTING)
        memcpy(row_ptr, (int[]){0, 2, 0, 4, 2}, sizeof(int[5]));
    for (int row = 0; s.kind == STAIRS && row < s.rows; row++)
        row_ptr[row + 1] = s.n - s.rows + row;
    row_ptr[0] = 0, row_ptr[s.rows / 2 + 1] = s.n;
    for (int row = 0; row < s.rows; row++)
        row_ptr[row + 1] += row_ptr[row];
    int *col_idx = input_ints(t, "col_idx", row_ptr[s.rows], s.cols);
    for (int row = 0; row < s.rows; row++)
        for (int k = row_ptr[row]; k < row_ptr[row + 1]; k++) {
            long long length = row_ptr[row + 1] - row_ptr[row];
            long long first = (k - row_ptr[row]) * (long long)s.cols / length;
            col_idx[k] = (int)(first + col_idx[k] % (s.cols / length));
        }
    float *values = input(t, "values", 1, row_ptr[s.rows]);
    float *x = input(t, "x", 1, s.cols);
    if (s.fill == COUNTING) {
        memcpy(col_idx, (int[]){0, 3, 1, 2, 4, 5, 0, 5}, sizeof(int[8]));
        memcpy(values, (float[]){3, 1, 2, 4, 1, 5, 6, 2}, sizeof(float[8]));
        memcpy(x, (float[]){1, 2, 3, 4, 5, 6}, sizeof(float[6]));
    }
    /* Choose other values, if the case calls for them */
    if (s.kind == PRECISE) {
        draw_floats(t, values, row_ptr[s.rows], 1e5f, 2e5f);
        draw_floats(t, x, s.cols, 1e5f, 2e5f);
    }
    if (s.kind == TINY) {
        draw_floats(t, values, row_ptr[s.rows], 1e-20f, 2e-20f);
        draw_floats(t, x, s.cols, 1e20f, 2e20f);
    }
    for (int row = 0; s.kind == UNEQUAL && row < s.rows; row += 3)
        for (int k = row_ptr[row]; k < row_ptr[row + 1]; k++)
            values[k] *= 0x1p60f;
    if (s.kind == BRIMFUL) { /* a product counted twice overflows */
        draw_floats(t, values, row_ptr[s.rows], 1, 8);
        draw_floats(t, x, s.cols, 0.75f, 1);
        for (int row = 0; row < s.rows; row++)
            if (row_ptr[row] < row_ptr[row + 1])
                values[row % 2 ? row_ptr[row + 1] - 1 : row_ptr[row]] =
                        row % 3 ? 3e38f : -3e38f;
    }
    /* With small whole numbers, even a long row's sum is never rounded. */
    for (int k = 0; s.large && k < row_ptr[s.rows]; k++)
        values[k] = (float)(1 + draw_below(t, 4));
    plant_gaps(t, values, row_ptr[s.rows], 64); /* a whole round of zeros */
    struct array out = output(t, "out", 1, s.rows);
    spmv_cpu(row_ptr, col_idx, values, x, out.expected, s.rows);
    spmv_gpu(row_ptr, col_idx, values, x, out.actual, s.rows, s.cols);
    t->budget = (struct budget){.reads = 2 + (s.n + 31) / 32 * 4, .writes = 1};
}

const struct puzzle puzzle = {"spmv", play, {
    {COUNTING, .n = 4, .rows = 4, .cols = 6, .names = {.n = "longest row"}},
    {RANDOM, .n = 32, .rows = 1, .cols = 40},
    {RANDOM, .n = 33, .rows = 7, .cols = 70},
    {RANDOM, .n = 150, .rows = 21, .cols = 301},
    {RANDOM, .n = 1, .rows = 1, .cols = 1},
    {RANDOM, .n = 31, .rows = 2, .cols = 31},
    {RANDOM, .n = 4, .rows = 3, .cols = 99, .more = {.n = 28, .rows = 300}},
    {RANDOM, .n = 64, .rows = 6, .cols = 200, .kind = ALL_LONG},
    {RANDOM, .n = 257, .rows = 5, .cols = 999, .more.n = 99, .kind = ALL_LONG},
    {RANDOM, .n = 3, .rows = 5, .cols = 7, .kind = ONE_ROW,
     .what = "all rows but one empty"},
    {RANDOM, .n = 30, .rows = 3, .cols = 99, .kind = PRECISE,
     .what = "large numbers"},
    {RANDOM, .n = 66000, .rows = 5, .cols = 140000, .more.n = 999,
     .large = true},
    {RANDOM, .n = 4, .rows = 20000, .cols = 9, .large = true},
    {RANDOM, .n = 9, .rows = 3, .cols = 20, .kind = TINY,
     .what = "tiny values and a huge x"},
    {RANDOM, .n = 9, .rows = 3, .cols = 20, MINUTE},
    {RANDOM, .rows = 3, .cols = 4, .kind = ONE_ROW, .what = "no non-zeros"},
    {RANDOM, .n = 70, .rows = 70, .cols = 99, .kind = STAIRS,
     .what = "rows of many lengths"},
    {RANDOM, .n = 134, .rows = 64, .cols = 199, .kind = STAIRS,
     .what = "rows of many lengths", .large = true},
    {RANDOM, .n = 9, .rows = 36, .cols = 20, .kind = UNEQUAL,
     .what = "some rows far above the rest"},
    {RANDOM, .n = 250, .rows = 3, .cols = 301, GAPS},
    {RANDOM, .n = 9, .rows = 60, .cols = 20, .kind = BRIMFUL,
     .what = "huge products"},
    {RANDOM, .n = 4096, .rows = 3, .cols = 4200, .large = true},
    {RANDOM, .n = 1, .rows = 1, .cols = 199, .more = {.n = 159, .rows = 19},
     .sweep = 40, .fuzz = true, .kinds = {ALL_LONG, ONE_ROW, PRECISE, TINY}},
    {RANDOM, .n = 40, .rows = 1, .cols = 199, .more = {.n = 99, .rows = 39},
     .kind = STAIRS, .what = "rows of many lengths", .sweep = 8, .fuzz = true},
    {RANDOM, .n = 40, .rows = 40, .cols = 140000, .kind = STAIRS,
     .what = "rows of many lengths", .large = true},
}};
