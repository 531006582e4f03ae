/* Warp and Weave: tangled from book/32-gpt.nw. */
struct norm { float *gamma, *beta; };
struct linear { float *w, *bias; int rows, cols; }; /* w is rows by cols */

struct layer {
    struct norm norm1, norm2;
    struct linear qkv, project, up, down;
    float *keys, *values;
};

struct gpt {
    int vocab, context, width, heads, hidden, layers;
    struct layer *layer; /* an array on the host */
    struct norm last;
    struct linear head;  /* the tokens' embeddings, with no bias */
    float *positions;    /* the positions' embeddings */
    int *table, *length; /* the page table, and the text's length */
    float *x, *normed, *qkv, *mixed, *wide, *logits, *probs;
};

/* m->x = the embedding of the token, plus that of its position. */
void embed(const struct gpt *m, int token, int position);
/* out = the layer norm of in, scaled and shifted. They must not overlap. */
void normalise(const struct gpt *m, struct norm n, const float *in, float *out);
/* Adds qkv's key and value to l's cache; out = the attention of its query.
   out and qkv must not overlap. */
void attend(const struct gpt *m, struct layer l, const float *qkv, float *out);

/* GPT-2's GELU */
__device__ float gelu(float x)
{
    return x / 2 * (1 + tanhf(0.79788456f * (x + 0.044715f * x * x * x)));
}

enum epilogue { STORE, ACTIVATE, ACCUMULATE };

__global__ void linear_kernel(const float *w, const float *bias,
                              const float *in, float *out, int rows, int cols,
                              enum epilogue then)
{
    int row = blockIdx.x * blockDim.y + threadIdx.y;
    if (row >= rows)
        return;
    /* Find the row's dot product */
    float sum = 0;
    for (int col = threadIdx.x; col < cols; col += 32)
        sum += w[row * cols + col] * in[col];
    for (int d = 16; d > 0; d /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, d);
    /* Have lane 0 finish it */
    if (threadIdx.x == 0) {
        sum += bias ? bias[row] : 0;
        if (then == ACCUMULATE)
            sum += out[row];
        out[row] = then == ACTIVATE ? gelu(sum) : sum;
    }
}

static void apply(struct linear l, const float *in, float *out,
                  enum epilogue then)
{
    linear_kernel<<<(l.rows + 3) / 4, dim3(32, 4)>>>(l.w, l.bias, in, out,
                                                     l.rows, l.cols, then);
}

void gpt_step(const struct gpt *m, int token, int position)
{
    embed(m, token, position);
    for (int i = 0; i < m->layers; i++) {
        struct layer l = m->layer[i];
        /* Add what attention finds */
        normalise(m, l.norm1, m->x, m->normed);
        apply(l.qkv, m->normed, m->qkv, STORE);
        attend(m, l, m->qkv, m->mixed);
        apply(l.project, m->mixed, m->x, ACCUMULATE);
        /* Add what the MLP makes of it */
        normalise(m, l.norm2, m->x, m->normed);
        apply(l.up, m->normed, m->wide, ACTIVATE);
        apply(l.down, m->wide, m->x, ACCUMULATE);
    }
    normalise(m, m->last, m->x, m->normed);
    apply(m->head, m->normed, m->logits, STORE);
}
