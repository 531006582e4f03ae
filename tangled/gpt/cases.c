/* Warp and Weave: tangled from book/32-gpt.nw. */
#include <math.h>
#include <string.h>

#include "../common/puzzle.h"
#include "gpt.h"

enum { BARE, ATTENTION, MLP, SMALL, COUNTED, DEEP, WIDE, HIDDEN, WORDY };
enum { UNEVEN = WORDY + 1, STEEP, ALIKE, LONG, BROAD, TALL, DRAWN };

/* The context and the width come from the case. */
static const struct shape shapes[] = {
    [BARE] = {.vocab = 3, .heads = 1, .hidden = 4},
    [ATTENTION] = {.vocab = 5, .heads = 2, .hidden = 4, .layers = 1},
    [MLP] = {.vocab = 5, .heads = 1, .hidden = 12, .layers = 1},
    [SMALL] = {.vocab = 1, .heads = 3, .hidden = 36, .layers = 2},
    [COUNTED] = {.vocab = 38, .heads = 2, .hidden = 128, .layers = 1},
    [DEEP] = {.vocab = 7, .heads = 1, .hidden = 8, .layers = 12},
    [WIDE] = {.vocab = 9, .heads = 12, .hidden = 4, .layers = 1},
    [HIDDEN] = {.vocab = 6, .heads = 1, .hidden = 3072, .layers = 1},
    [WORDY] = {.vocab = 50257, .heads = 1, .hidden = 4},
    [UNEVEN] = {.vocab = 32, .heads = 3, .hidden = 160, .layers = 1},
    [STEEP] = {.vocab = 6, .heads = 1, .hidden = 1196, .layers = 1},
    [ALIKE] = {.vocab = 12, .heads = 1, .hidden = 12, .layers = 1},
    [LONG] = {.vocab = 5, .heads = 1, .hidden = 4, .layers = 1},
    [BROAD] = {.vocab = 5, .heads = 3, .hidden = 516, .layers = 1},
    [TALL] = {.vocab = 4203, .heads = 1, .hidden = 4},
    [DRAWN] = {.heads = 1, .layers = 1},
};

static float *draw(struct trial *t, float *w, int n, float low, float high)
{
    draw_floats(t, w, n, low, high);
    return w + n;
}

static float *draw_norm(struct trial *t, float *w, int d)
{
    return draw(t, draw(t, w, d, 0.5f, 1.5f), d, -0.5f, 0.5f);
}

/* With a gain of 1, the outputs are about as large as the inputs. */
static float *draw_linear(struct trial *t, float *w, int rows, int cols,
                          float gain)
{
    float most = gain * sqrtf(3 / (float)cols);
    return draw(t, draw(t, w, rows * cols, -most, most), rows, -gain, gain);
}

static void draw_weights(struct trial *t, struct shape s, float *w)
{
    int d = s.width, kind = t->size.kind;
    float most = 4 / sqrtf((float)d);
    w = draw(t, w, (s.vocab + s.context) * d, -most, most);
    for (int i = 0; i < s.layers; i++) {
        w = draw_linear(t, draw_norm(t, w, d), 3 * d, d, 1);
        w = draw_linear(t, w, d, d, kind == MLP ? 0 : 1);
        w = draw_norm(t, w, d);
        w = draw_linear(t, w, s.hidden, d, kind == STEEP ? 6 : 1);
        w = draw_linear(t, w, d, s.hidden, kind == ATTENTION ? 0 : 1);
    }
    draw_norm(t, w, d);
}

static struct budget budget_for(struct shape s)
{
    /* A norm writes its vector twice. Half a vector is to spare. */
    double d = s.width, steps = s.context;
    double written = 3.5 * d + s.layers * (12 * d + s.hidden) + s.vocab;
    return (struct budget){.rates = {
        {"copied_from_device", .most = 4 * steps * s.vocab,
         .what = "bytes copied from the device",
         .advice = "The caller copies the logits. Leave all else where it is."},
        {"global_load.bytes", "global_load.sectors", .least = 20,
         .what = "bytes a sector read",
         .advice = "Let neighbouring lanes read neighbouring weights."},
        {"global_writes", .most = steps * written, .what = "elements written",
         .advice = "Finish each sum, with GELU or +=, and write it once."},
    }};
}

static void play(struct trial *t, struct size size)
{
    static const float first[] = {1, 2, 3, 4, 1, 0, 0, 0, 0, 0, 1, 1,
                                  0, 1, 2, 3, 1, 1, 1, 1, 0, 0, 0, 0};
    struct shape s = shapes[size.kind];
    int n = s.context = size.rows;
    s.width = size.cols;
    if (size.kind == DRAWN) {
        s.hidden = size.n;
        s.vocab = 1 + draw_below(t, 64);
    }
    int *tokens = input_ints(t, "tokens", n, s.vocab);
    float *weights = input(t, "weights", 1, (int)count_weights(s));
    if (size.kind == BARE)
        memcpy(weights, first, sizeof first);
    else
        draw_weights(t, s, weights);
    struct array logits = output(t, "logits", n, s.vocab);
    t->arrays[2].tolerance = 5e-5;
    gpt_cpu(s, weights, tokens, n, logits.expected);
    gpt_gpu(s, weights, tokens, n, logits.actual);
    if (size.kind == COUNTED)
        t->budget = budget_for(s);
}

#define MODEL(name, words) .kind = (name), .what = (words)
const struct puzzle puzzle = {"gpt", play, {
    {COUNTING, .rows = 1, .cols = 4, MODEL(BARE, "no layers"),
     .names = {.rows = "n", .cols = "width", .n = "hidden"}},
    {RANDOM, .rows = 3, .cols = 8, MODEL(ATTENTION, "MLP adds 0")},
    {RANDOM, .rows = 3, .cols = 8, MODEL(MLP, "attention adds 0")},
    {RANDOM, .rows = 5, .cols = 36, MODEL(SMALL, "two layers")},
    {RANDOM, .rows = 2, .cols = 64, MODEL(COUNTED, "one layer")},
    {RANDOM, .rows = 2, .cols = 12, MODEL(DEEP, "twelve layers")},
    {RANDOM, .rows = 1, .cols = 768, MODEL(WIDE, "one layer"), .large = true},
    {RANDOM, .rows = 1, .cols = 8, MODEL(HIDDEN, "hidden = 3072"),
     .large = true},
    {RANDOM, .rows = 1, .cols = 4, MODEL(WORDY, "vocab = 50257"),
     .large = true},
    {RANDOM, .rows = 1, .cols = 96, MODEL(UNEVEN, "hidden = 160"),
     .large = true},
    {RANDOM, .rows = 1, .cols = 12,
     MODEL(STEEP, "hidden = 1196, large inputs to GELU"), .large = true},
    {RANDOM, .rows = 2, .cols = 4, MODEL(ALIKE, "hidden = vocab = 3 * width"),
     .large = true},
    {RANDOM, .rows = 2, .cols = 12, MODEL(ALIKE, "hidden = vocab = width"),
     .large = true},
    {RANDOM, .rows = 70, .cols = 4, MODEL(LONG, "a long text"), .large = true},
    {RANDOM, .rows = 1, .cols = 16, .n = 4, MODEL(DRAWN, "one layer"),
     .more = {.cols = 32, .n = 156, .step = 4}, .sweep = 8, .fuzz = true},
    {RANDOM, .rows = 1, .cols = 8, .n = 1024, MODEL(DRAWN, "one layer"),
     .large = true},
    {RANDOM, .rows = 1, .cols = 8, .n = 3068, MODEL(DRAWN, "one layer"),
     .large = true},
    {RANDOM, .rows = 1, .cols = 132, MODEL(BROAD, "hidden = 516"),
     .large = true},
    {RANDOM, .rows = 1, .cols = 68, MODEL(TALL, "vocab = 4203"), .large = true},
}};
