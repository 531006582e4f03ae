/* Warp and Weave: tangled from book/24-coarsening.nw. */
#include <math.h>
#include <string.h>

#include "../common/puzzle.h"

struct layer {
    int N, H, W, C; /* images; their height, width and channels */
    int K, R, S;    /* filters; their height and width */
    int pad, stride;
    int P, Q;       /* a feature map's height and width */
};

void conv_gemm_cpu(const float *x, const float *w, const float *bias,
                   float *out, struct layer L);
void conv_gemm_gpu(const float *x, const float *w, const float *bias,
                   float *out, struct layer L);

static const struct budget budget = {.optimised = true, .writes = 16, .rates = {
    {"global_reads", "global_writes", .most = 24,
     .what = "global reads a result",
     .advice = "Let the block share tiles of the inputs and of the weights."},
    {"shared_reads", "global_writes", .most = 108,
     .what = "shared reads a result",
     .advice = "Use each number that you read in several accumulators."},
    {"shared_bytes", .most = 6144, .what = "bytes of shared memory",
     .advice = "Hold only a few taps of the im2col matrix at a time."},
    {"local_store.bytes", .most = 0, .what = "bytes put in local memory",
     .advice = "Keep only accumulators, and index them in fixed loops."},
}};

/* A case has room for N, H and W. Its other sizes are packed into its kind. */
#define PACKED(C, K, R, S, pad, stride)                                        \
    (((((C) * 1000 + (K)) * 8 + (R)) * 8 + (S)) * 16 + (pad) * 4 + (stride))
#define LAYER(C, K, R, S, pad, stride, more)                                   \
    .kind = PACKED(C, K, R, S, pad, stride),                                   \
    .what = "CKRS " #C " " #K " " #R " " #S ", pad " #pad                      \
            ", stride " #stride more

static struct layer layer_of(struct size s)
{
    struct layer L = {s.n, s.rows, s.cols, .C = s.kind / 1024 / 1000,
                      .K = s.kind / 1024 % 1000, .R = s.kind / 128 % 8,
                      .S = s.kind / 16 % 8, .pad = s.kind / 4 % 4,
                      .stride = s.kind % 4};
    L.P = (L.H + 2 * L.pad - L.R) / L.stride + 1;
    L.Q = (L.W + 2 * L.pad - L.S) / L.stride + 1;
    return L;
}

enum { KEEPS_SIZE = 1 };

static int draw_round(struct trial *t, int powers)
{
    int odd = 1 + 2 * draw_below(t, 2);
    return odd << draw_below(t, powers);
}

/* A sweep draws the other sizes, and shows them as an input. */
static int draw_kind(struct trial *t, struct size s)
{
    int C = draw_round(t, 4), K = draw_round(t, 5), stride = 1;
    int pad = draw_below(t, 2), R = 2 * pad + 1, S = R;
    if (s.kind != KEEPS_SIZE) {
        pad = draw_below(t, 4), stride = 1 + draw_below(t, 3);
        R = 1 + draw_below(t, 4) % (s.rows + 2 * pad);
        S = 1 + draw_below(t, 4) % (s.cols + 2 * pad);
    }
    memcpy(input_ints(t, "CKRS", 4, 1), (int[]){C, K, R, S}, sizeof(int[4]));
    *input_ints(t, "pad", 1, 1) = pad;
    *input_ints(t, "stride", 1, 1) = stride;
    return PACKED(C, K, R, S, pad, stride);
}

static void play(struct trial *t, struct size s)
{
    if (s.sweep)
        s.kind = draw_kind(t, s);
    struct layer L = layer_of(s);
    int pixels = L.N * L.P * L.Q, taps = L.R * L.S * L.C;
    float *x = input(t, "x", L.N * L.H, L.W * L.C);
    float *w = input(t, "w", L.K, taps), *bias = input(t, "bias", 1, L.K);
    /* Choose the layer's values */
    /* With weights that are multiples of a half, no sum is rounded. */
    for (int i = 0; i < L.K * taps; i++)
        w[i] = floorf(w[i]) / 2;
    if (s.fill == COUNTING) {
        memcpy(x, (float[]){1, 2, 3, 4, 5, 6, 7, 8, 9}, sizeof(float[9]));
        memcpy(w, (float[]){1, 1, 1, 1, 2, 0, 0, -1}, sizeof(float[8]));
        memcpy(bias, (float[]){-20, 3}, sizeof(float[2]));
    }
    if (s.fill == ONES) { /* positive, so that roundings stay small */
        draw_floats(t, x, L.N * L.H * L.W * L.C, 1e5f, 2e5f);
        draw_floats(t, w, L.K * taps, 1e5f, 2e5f);
        draw_floats(t, bias, L.K, 1e10f, 2e10f);
    }
    struct array out = output(t, "out", pixels, L.K);
    conv_gemm_cpu(x, w, bias, out.expected, L);
    conv_gemm_gpu(x, w, bias, out.actual, L);
    if (taps == 144 && pixels % 16 == 0 && L.K % 16 == 0)
        t->budget = budget;
}

const struct puzzle puzzle = {"conv-gemm", play, {
    {COUNTING, 1, 3, 3, LAYER(1, 2, 2, 2, 0, 1, ""),
     .names = {.n = "N", .rows = "H", .cols = "W"}},
    {RANDOM, 1, 4, 8, LAYER(16, 32, 3, 3, 1, 1, "")},
    {RANDOM, 2, 5, 9, LAYER(36, 16, 2, 2, 0, 2, "")},
    {RANDOM, 1, 1, 1, LAYER(1, 1, 1, 1, 0, 1, "")},
    {RANDOM, 1, 2, 3, LAYER(2, 4, 2, 2, 0, 1, "")},
    {RANDOM, 3, 5, 4, LAYER(3, 17, 3, 2, 1, 1, "")},
    {RANDOM, 2, 8, 11, LAYER(2, 5, 1, 3, 0, 3, "")},
    {RANDOM, 2, 2, 1, LAYER(1, 7, 7, 7, 3, 1, "")},
    /* The padding and the stride cancel, and the image keeps its size. */
    {RANDOM, 1, 5, 5, LAYER(5, 33, 1, 1, 2, 2, "")},
    {RANDOM, 1, 5, 5, .more = {2, 4, 4}, LAYER(3, 6, 5, 3, 2, 2, "")},
    {ONES, 2, 3, 4, LAYER(2, 3, 2, 3, 1, 1, ", large numbers")},
    {RANDOM, 1, 2, 3, LAYER(300, 111, 1, 2, 0, 1, ""), .large = true},
    {RANDOM, 1, 13, 10, LAYER(600, 2, 1, 1, 0, 3, ""), .large = true},
    {RANDOM, 1, 14, 16, LAYER(2, 300, 1, 1, 0, 1, ""), .large = true},
    {RANDOM, 1, 3000, 1, LAYER(1, 2, 3, 1, 0, 3, ""), .large = true},
    {RANDOM, 1, 1, 3000, LAYER(1, 2, 1, 3, 0, 3, ""), .large = true},
    {RANDOM, 500, 1, 2, LAYER(1, 3, 1, 1, 0, 1, ""), .large = true},
    {RANDOM, 2, 2, 3, LAYER(4, 5, 1, 1, 1, 1, "")},
    {RANDOM, 2, 3, 3, LAYER(4, 3, 3, 3, 1, 1, "")},
    {RANDOM, 1, 7, 8, LAYER(8, 2, 4, 6, 1, 3, "")},
    {RANDOM, 1, 4, 5, LAYER(4, 16, 2, 2, 0, 1, "")},
    {RANDOM, 1, 4, 4, LAYER(1, 16, 3, 3, 1, 1, "")},
    {RANDOM, 2, 3, 7, LAYER(6, 16, 2, 3, 1, 2, "")},
    {RANDOM, 1, 4, 4, LAYER(16, 24, 3, 3, 1, 1, "")},
    /* In floats, 41 times its reciprocal is less than 1. */
    {RANDOM, 1, 2, 2, LAYER(41, 2, 2, 2, 1, 1, "")},
    {RANDOM, 2, 1, 41, LAYER(1, 2, 1, 3, 1, 1, "")},
    {RANDOM, 2, 41, 1, LAYER(1, 2, 3, 1, 1, 1, "")},
    /* All 49 places of the filter lie on the image. */
    {RANDOM, 1, 8, 7, LAYER(1, 2, 7, 7, 1, 1, "")},
    /* The budget holds however the 144 taps are made up. */
    {RANDOM, 1, 9, 9, LAYER(9, 16, 4, 4, 2, 3, "")},
    {RANDOM, 1, 4, 4, LAYER(144, 16, 1, 1, 0, 1, "")},
    {RANDOM, 1, 1, 1, .more = {1, 7, 7},
     .sweep = 16, .fuzz = true, .what = "any layer"},
    {RANDOM, 1, 4, 4, .more = {.cols = 4, .step = 4}, .sweep = 16, .fuzz = true,
     .kind = KEEPS_SIZE, .what = "any layer that keeps the image's size"},
}};
