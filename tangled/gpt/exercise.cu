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

/* Queues one step of decoding, which leaves its result in m->logits. */
void gpt_step(const struct gpt *m, int token, int position)
{
    embed(m, token, position);
    /* Your code here, and a kernel above. */
}
