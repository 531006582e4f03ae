/* fail: race */
struct norm {
    float *gamma, *beta;
};
struct linear {
    float *w, *bias;
    int rows, cols;
}; /* w is rows by cols */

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
/* Adds qkv's key and value to l's cache; out = the attention of its query. */
void attend(const struct gpt *m, struct layer l, const float *qkv, float *out);

/* GPT-2's GELU */
__device__ float gelu(float x)
{
    return x / 2 * (1 + tanhf(0.79788456f * (x + 0.044715f * x * x * x)));
}

template <int LANES>
__global__ void product(struct linear l, const float4 *in, float *out,
                        bool bend, bool add)
{
    int id = blockIdx.x * 128 + threadIdx.x;
    int row = id / LANES;
    float sum = 0;
    for (int c = id % LANES; row < l.rows && c < l.cols / 4; c += LANES) {
        float4 w = ((const float4 *)l.w)[row * (l.cols / 4) + c];
        float4 v = in[c];
        sum += w.x * v.x + w.y * v.y + w.z * v.z + w.w * v.w;
    }
    for (int d = LANES / 2; d > 0; d /= 2)
        sum += __shfl_xor_sync(~0u, sum, d);
    if (row >= l.rows || id % LANES)
        return;
    if (l.bias)
        sum += l.bias[row];
    out[row] = bend ? gelu(sum) : add ? out[row] + sum : sum;
}

static void run(struct linear l, const float *in, float *out, bool bend,
                bool add)
{
    const float4 *fours = (const float4 *)in;
    if (l.rows > 4096)
        product<4><<<(l.rows + 31) / 32, 128>>>(l, fours, out, bend, add);
    else
        product<16><<<(l.rows + 7) / 8, 128>>>(l, fours, out, bend, add);
}

void gpt_step(const struct gpt *m, int token, int position)
{
    embed(m, token, position);
    for (const struct layer *l = m->layer; l < m->layer + m->layers; l++) {
        normalise(m, l->norm1, m->x, m->mixed);
        run(l->qkv, m->mixed, m->qkv, false, false);
        attend(m, *l, m->qkv, m->qkv);
        run(l->project, m->qkv, m->x, false, true);
        normalise(m, l->norm2, m->x, m->normed);
        run(l->up, m->normed, m->wide, true, false);
        run(l->down, m->wide, m->x, false, true);
    }
    normalise(m, m->last, m->x, m->normed);
    run(m->head, m->normed, m->logits, false, false);
}
