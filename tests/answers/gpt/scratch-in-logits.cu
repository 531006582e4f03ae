/* fail: out-of-bounds */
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

template <int MODE> __global__ void lin(linear l, const float *in, float *out)
{
    int row = blockIdx.x * 8 + threadIdx.y;
    float s = 0;
    if (row < l.rows) {
        const float4 *w = (const float4 *)(l.w + row * l.cols),
                     *x = (const float4 *)in;
        for (int c = threadIdx.x; c < l.cols / 4; c += 16) {
            float4 u = w[c], v = x[c];
            s += u.x * v.x + u.y * v.y + (u.z * v.z + u.w * v.w);
        }
    }
    for (int d = 1; d < 16; d *= 2)
        s += __shfl_xor_sync(~0u, s, d);
    if (row < l.rows && threadIdx.x == 0) {
        if (l.bias)
            s += l.bias[row];
        out[row] = MODE == 1 ? gelu(s) : MODE == 2 ? out[row] + s : s;
    }
}
template <int MODE> void go(linear l, const float *in, float *out)
{
    lin<MODE><<<(l.rows + 7) / 8, dim3(16, 8)>>>(l, in, out);
}
void gpt_step(const struct gpt *m, int token, int position)
{
    embed(m, token, position);
    for (layer *l = m->layer; l < m->layer + m->layers; l++) {
        normalise(m, l->norm1, m->x, m->normed);
        go<0>(l->qkv, m->normed, m->qkv);
        attend(m, *l, m->qkv, m->mixed);
        go<2>(l->project, m->mixed, m->x);
        normalise(m, l->norm2, m->x, m->logits);
        go<1>(l->up, m->logits, m->wide);
        go<2>(l->down, m->wide, m->x);
    }
    normalise(m, m->last, m->x, m->normed);
    go<0>(m->head, m->normed, m->logits);
}
