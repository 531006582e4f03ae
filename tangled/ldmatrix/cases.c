/* Warp and Weave: tangled from book/27-tensor-cores.nw. */
#include "../common/narrow.h"
#include "../common/puzzle.h"

void ldmatrix_cpu(const float *a, const float *b, float *out, int M, int N,
                  int K);
void ldmatrix_gpu(const float *a, const float *b, float *out, int M, int N,
                  int K);

enum { SHOW_A = 1, SHOW_B, BEYOND_HALF, ZERO_TILES };

/* A step is one warp's work on 32 values of k. */
static struct budget through_ldmatrix(int steps)
{
    return (struct budget){.optimised = true, .limits = {
        {"flops", 0, "FLOP on CUDA cores"},
        {"shared_bytes", 3072, "bytes of shared memory"},
        {"global_load.bytes", 3072 * steps, "bytes read from global memory"},
        {"shared_store.conflicts", 0, "bank conflicts in stores"},
    }, .rates = {
        {"matrix_flops", .least = 32768.0 * steps,
         .what = "FLOP on tensor cores", .advice = "Multiply with mma."},
        {"shared_load.bytes", .least = 3072 * steps,
         .what = "bytes read from the tiles",
         .advice = "Take both factors from shared memory."},
        {"matrix_loads", "shared_load.requests", .least = 1,
         .what = "share of shared reads made by ldmatrix",
         .advice = "Read the tiles only with ldmatrix and ldmatrix_trans."},
        {"shared_load.requests", .most = 6 * steps, .what = "reads",
         .advice = "Load four matrices at a time, and each only once."},
        {"shared_load.wavefronts", "shared_load.requests", .most = 4,
         .what = "wavefronts a read",
         .advice = "Change at(), so that the same chunk of eight rows lies "
                   "in all 32 banks."}}};
}

static void label(float *matrix, int n, bool is_identity)
{
    for (int i = 0; i < n; i++) {
        int row = i / 32, col = i % 32;
        matrix[i] = (float)(is_identity ? row == col : 100 * row + col);
    }
    round_to_half(matrix, n);
}

static void play(struct trial *t, struct size s)
{
    int M = s.rows, N = s.cols, K = s.n;
    float *a = input(t, "a", M, K), *b = input(t, "b", K, N);
    if (s.fill == COUNTING) {
        label(a, M * K, s.kind == SHOW_B);
        label(b, K * N, s.kind == SHOW_A);
    }
    for (int i = 0; s.kind == BEYOND_HALF && i < M * K; i++)
        a[i] *= 4096;
    for (int i = 0; s.kind == ZERO_TILES && i < 16 * K; i++)
        a[i] = 0;
    for (int i = 0; s.kind == ZERO_TILES && i < 32 * N; i++)
        b[i] = 0;
    struct array out = output(t, "out", M, N);
    ldmatrix_cpu(a, b, out.expected, M, N, K);
    ldmatrix_gpu(a, b, out.actual, M, N, K);
    if (s.fill == RANDOM && s.kind != BEYOND_HALF)
        t->budget = through_ldmatrix(M / 16 * (N / 32) * (K / 32));
}

const struct puzzle puzzle = {"ldmatrix", play, {
    {COUNTING, .rows = 16, .cols = 32, .n = 32, .kind = SHOW_A,
     .what = "b the identity", .names = {.rows = "M", .cols = "N", .n = "K"}},
    {COUNTING, .rows = 16, .cols = 32, .n = 32, .kind = SHOW_B,
     .what = "a the identity"},
    {RANDOM, .rows = 48, .cols = 64, .n = 96},
    {RANDOM, .rows = 16, .cols = 32, .n = 64, .kind = BEYOND_HALF,
     .more = {32, 32, 32, .step = 32}, .what = "sums too large for a half"},
    {RANDOM, .rows = 288, .cols = 32, .n = 128, .large = true},
    {RANDOM, .rows = 16, .cols = 288, .n = 128, .large = true},
    {RANDOM, .rows = 16, .cols = 32, .n = 288, .large = true},
    {RANDOM, .rows = 32, .cols = 96, .n = 128, .large = true},
    {RANDOM, .rows = 272, .cols = 288, .n = 32, .large = true},
    {RANDOM, .rows = 32, .cols = 32, .n = 64, .kind = ZERO_TILES, .large = true,
     .what = "tiles of zeros"},
    {RANDOM, .rows = 16, .cols = 32, .n = 32, .more = {224, 32, 32, .step = 32},
     .sweep = 8, .fuzz = true, .kinds = {BEYOND_HALF}},
    {RANDOM, .rows = 32, .cols = 32, .n = 32, .more = {96, 64, 96, .step = 32},
     .sweep = 16, .fuzz = true, .kinds = {BEYOND_HALF}},
}};
