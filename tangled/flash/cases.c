/* Warp and Weave: tangled from book/31-inference.nw. */
#include "../common/narrow.h"
#include "../common/puzzle.h"

void flash_cpu(const float *query, const float *k, const float *v, float *out,
               int seen);
void flash_gpu(const float *q, const float *k, const float *v, float *out,
               int heads, int n, int causal);

/* Flags, in a case's kind, which has the number of further heads below them. */
enum { DIM = 64, CAUSAL = 4, FAR = 8, PEAKS = 16, SINK = 32, RISING = 64 };
enum { LARGE_V = 128, DEEP = 256, CREEPING = 512, CLIFF = 1024 };

/* With FAR, a row's scores are all near 10,000, or 0, or -10,000. With PEAKS,
   each query has one key far above the rest. With RISING, the scores grow from
   tile to tile, by more for later queries. Quarters keep the scores exact. */
static void choose_scores(struct size s, float *q, float *k, int rows)
{
    for (int i = 0; i < rows * DIM; i++) {
        int row = i / DIM, col = i % DIM;
        q[i] = rintf(q[i]) / 4;
        k[i] = rintf(k[i]) / 4;
        if (s.kind & FAR && col == 0) {
            q[i] = (float)(row % 3 - 1) * 250;
            k[i] = 319;
        }
        if (s.kind & RISING && col == 0) {
            int step = row / 16 * 3, tile = row / 64;
            q[i] = (float)step;
            k[i] = (float)tile * 8;
        }
        if (s.kind & PEAKS) {
            q[i] = col == row * 5 % DIM ? 40 : 0;
            k[i] = col == row % DIM && row / DIM == col % 2 ? 40 : k[i] / 8;
        }
    }
}

/* Key 0 has 4,900 times the weight of any other, and its values differ. If
   deep, it has 22,000 times, or 500,000 for odd queries. The others are then
   subnormal as halves, and have values large enough to matter. */
static void set_sink(float *q, float *k, float *v, int rows, bool deep)
{
    for (int i = 0; i < rows * DIM; i++) {
        q[i] = i % DIM > 0 ? 0 : deep && i / DIM % 2 ? 10.5f : 8;
        k[i] = i > 0 ? 0 : deep ? 10 : 8.5f;
        v[i] = i < DIM ? 2 : deep && i % 2 ? 64 : v[i];
    }
}

/* The maximum rises only a little from tile to tile. The first tile alone has
   values, so the result shows whether it was rescaled. */
static void set_creeping(float *q, float *k, float *v, int rows)
{
    for (int i = 0; i < rows * DIM; i++) {
        int row = i / DIM, tile = row / 64;
        q[i] = i % DIM > 0 ? 0 : (float)(row + 1) / 64;
        k[i] = (float)tile / 8;
        v[i] = tile == 0 ? 64 : 0;
    }
}

/* One tile scores 40 above the other: the first for even queries, and the
   second for odd. Each has large values where the other has zeros, so a weight
   that is kept from vanishing shows. */
static void set_cliff(float *q, float *k, float *v, int rows)
{
    for (int i = 0; i < rows * DIM; i++) {
        int row = i / DIM, tile = row / 64;
        q[i] = i % DIM > 0 ? 0 : row % 2 ? 8.0f : -8.0f;
        k[i] = (float)tile * 40;
        v[i] = i % 2 == tile ? 32768 : 0;
    }
}

static void set_example(float *q, float *k, float *v)
{
    static const float scores[] = {1, 3, 2, 5}, values[] = {10, 20, 30, 40};
    for (int i = 0; i < 4 * DIM; i++) {
        q[i] = i % DIM == 0 ? 8 : 0;
        k[i] = i % DIM == 0 ? scores[i / DIM] : 0;
        v[i] = values[i / DIM];
    }
}

/* A block may pass k and v through shared memory, and its q and out too. */
static struct budget fragments(double n, int heads, int causal)
{
    const char *advice = "Keep the scores and the weights in registers.";
    double row = 2 * DIM, blocks = heads * n / 128;
    return (struct budget){.optimised = true, .rates = {
        {"matrix_flops", .least = 4 * n * n * DIM * heads / (1 + causal),
         .what = "FLOP on tensor cores", .advice = "Do both products by mma."},
        {"local_store.bytes", .most = 0, .what = "bytes put in local memory",
         .advice = "Index fragments only in loops that have #pragma unroll."},
        {"shared_store.bytes", .most = blocks * 2 * (n + 128) * row,
         .what = "bytes put in shared memory", .advice = advice},
        {"global_store.bytes", .most = heads * n * row,
         .what = "bytes put in global memory", .advice = advice},
        {"shared_load.conflicts", .most = 0, .what = "bank conflicts",
         .advice = "Swizzle the tiles."},
    }};
}

static void play(struct trial *t, struct size s)
{
    int heads = s.kind % CAUSAL + 1, rows = heads * s.n;
    int causal = (s.kind & CAUSAL) != 0;
    float *q = input(t, "q", rows, DIM), *k = input(t, "k", rows, DIM);
    float *v = input(t, "v", rows, DIM);
    draw_floats(t, v, rows * DIM, -2, 2);
    if (s.kind & LARGE_V) /* until it is divided, a sum is beyond a half */
        draw_floats(t, v, rows * DIM, 30000, 60000);
    round_to_half(v, (size_t)rows * DIM);
    if (s.fill == COUNTING)
        set_example(q, k, v);
    else if (s.kind & SINK)
        set_sink(q, k, v, rows, s.kind & DEEP);
    else if (s.kind & CREEPING)
        set_creeping(q, k, v, rows);
    else if (s.kind & CLIFF)
        set_cliff(q, k, v, rows);
    else
        choose_scores(s, q, k, rows);
    struct array out = output(t, "out", rows, DIM);
    t->arrays[3].tolerance = s.kind & FAR ? 6e-3 : 2e-3;
    for (int row = 0; row < rows; row++) {
        int at = row * DIM, head = row / s.n * s.n * DIM;
        flash_cpu(q + at, k + head, v + head, out.expected + at,
                  causal ? row % s.n + 1 : s.n);
    }
    flash_gpu(q, k, v, out.actual, heads, s.n, causal);
    if (s.n % 128 == 0)
        t->budget = fragments(s.n, heads, causal);
}

const struct puzzle puzzle = {"flash", play, {
    {COUNTING, .n = 4},
    {COUNTING, .n = 4, .kind = CAUSAL, .what = "causal"},
    {RANDOM, .n = 1},
    {RANDOM, .n = 21, .more.n = 40, .kind = 2, .what = "3 heads"},
    {RANDOM, .n = 64, .kind = FAR, .what = "scores far from zero"},
    {RANDOM, .n = 127, .kind = PEAKS, .what = "a maximum in each column"},
    {RANDOM, .n = 129, .kind = CAUSAL | FAR, .what = "causal, far from zero"},
    {RANDOM, .n = 128},
    {RANDOM, .n = 193, .kind = 1, .what = "2 heads", .large = true},
    {RANDOM, .n = 256, .kind = CAUSAL, .what = "causal", .large = true},
    {RANDOM, .n = 600, .kind = CAUSAL, .what = "causal", .large = true},
    {RANDOM, .n = 70, .kind = FAR, .what = "far from zero", .large = true},
    {RANDOM, .n = 127, .kind = SINK, .large = true,
     .what = "one large weight and many small"},
    {RANDOM, .n = 192, .kind = SINK | DEEP, .large = true,
     .what = "one large weight and many tiny"},
    {RANDOM, .n = 96, .large = true},
    {RANDOM, .n = 40, .kind = CAUSAL | 1, .large = true,
     .what = "causal, 2 heads"},
    {RANDOM, .n = 256, .kind = RISING, .what = "rising scores", .large = true},
    {RANDOM, .n = 16, .kind = LARGE_V, .what = "a large v", .large = true},
    {RANDOM, .n = 130, .kind = CAUSAL | 2, .large = true,
     .what = "causal, 3 heads"},
    {RANDOM, .n = 1, .more.n = 127, .sweep = 8, .fuzz = true,
     .kinds = {CAUSAL | 1, FAR, SINK, CAUSAL | FAR, PEAKS, CAUSAL, RISING}},
    {RANDOM, .n = 128, .kind = CREEPING, .large = true,
     .what = "scores that barely rise"},
    {RANDOM, .n = 80, .kind = CLIFF, .large = true,
     .what = "large values whose weights vanish"},
}};
