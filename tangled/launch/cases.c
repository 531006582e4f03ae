/* Warp and Weave: tangled from book/04-blocks.nw. */
#include "../common/sentinels.h"

void launch_cpu(const float *a, float *out, int rows, int cols);
void launch_gpu(const float *a, float *out, int rows, int cols);

enum { AGAIN = LIKE_PADDING + 1, TURNED };

static void play(struct trial *t, struct size s)
{
    float *a = wide_input(t, "a", s.rows, s.cols, 1);
    plant_extremes(t, a, s.rows * s.cols);
    spread_scales(t, a, s.rows * s.cols);
    struct array out = output(t, "out", s.rows, s.cols);
    launch_cpu(a, out.expected, s.rows, s.cols);
    if (s.kind == AGAIN)
        launch_gpu(a, out.actual, 1, 1);
    if (s.kind == TURNED)
        launch_gpu(a, out.actual, s.cols, s.rows);
    launch_gpu(a, out.actual, s.rows, s.cols);
    t->budget.blocks = ((s.rows + 15) / 16) * ((s.cols + 15) / 16);
    t->budget.blocks += s.kind == AGAIN;
    t->budget.blocks *= s.kind == TURNED ? 2 : 1;
    t->budget.threads = 16 * 16;
    t->budget.limits[0] = (struct limit){"block.0", 16, "block width"};
    t->budget.limits[1] = (struct limit){"block.1", 16, "block height"};
}

const struct puzzle puzzle = {"launch", play, {
    {COUNTING, .rows = 100, .cols = 100}, {RANDOM, .rows = 1, .cols = 1},
    {RANDOM, .rows = 17, .cols = 40},     {RANDOM, .rows = 50, .cols = 3},
    {RANDOM, .rows = 32, .cols = 48},
    {RANDOM, .rows = 16, .cols = 16}, {RANDOM, .rows = 1, .cols = 17},
    {RANDOM, .rows = 17, .cols = 1}, {RANDOM, .rows = 15, .cols = 33},
    {RANDOM, .rows = 17, .cols = 1, .more = {.rows = 30, .cols = 30}, FINE},
    {RANDOM, .rows = 1, .cols = 17, .more = {.rows = 30, .cols = 30}, VAST},
    {RANDOM, .rows = 1, .cols = 100000, .large = true},
    {RANDOM, .rows = 100000, .cols = 1, .large = true},
    {RANDOM, .rows = 300, .cols = 333, .large = true},
    {RANDOM, .rows = 17, .cols = 18, .kind = AGAIN, .what = "a second call"},
    {RANDOM, .rows = 32, .cols = 8}, {RANDOM, .rows = 8, .cols = 32},
    {RANDOM, .rows = 3, .cols = 33333, .large = true},
    {RANDOM, .rows = 33333, .cols = 3, .large = true},
    {RANDOM, .rows = 1, .cols = 1, .more = {.rows = 47, .cols = 79},
     .sweep = 8, .fuzz = true,
     .kinds = {BELOW_EIGHT, BEYOND_INT}, .any_size = true},
    {RANDOM, .rows = 3, .cols = 5, SENTINELS},
    {RANDOM, .rows = 7, .cols = 8, SPREAD},
    {RANDOM, .rows = 5, .cols = 40, .kind = TURNED,
     .what = "a second call, with rows and cols exchanged"},
}};
