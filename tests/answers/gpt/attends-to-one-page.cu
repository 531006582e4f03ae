/* fail: logits[ */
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

enum epilogue { STORE, ACTIVATE, ACCUMULATE };

__global__ void linear_kernel(const float *w, const float *bias,
                              const float *in, float *out, int rows, int cols,
                              enum epilogue then)
{
    int row = blockIdx.x * 8 + threadIdx.y;
    float sum = 0;
    for (int i = cols / 4 - 1 - (int)threadIdx.x; row < rows && i >= 0;
         i -= 4) {
        float4 a = ((const float4 *)w)[row * (cols / 4) + i],
               b = ((const float4 *)in)[i];
        sum += (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
    }
    sum += __shfl_xor_sync(~0u, sum, 1);
    sum += __shfl_xor_sync(~0u, sum, 2);
    if (threadIdx.x == 0 && row < rows) {
        sum += bias ? bias[row] : 0;
        if (then == ACCUMULATE)
            sum += out[row];
        out[row] = then == ACTIVATE ? gelu(sum) : sum;
    }
}

static void apply(struct linear l, const float *in, float *out,
                  enum epilogue then)
{
    linear_kernel<<<(l.rows + 7) / 8, dim3(4, 8)>>>(l.w, l.bias, in, out,
                                                    l.rows, l.cols, then);
}

/* Wrong: only the first page of the cache is read. */
__global__ void attend_kernel(const float *qkv, float *keys, float *values,
                              float *out, int width, int dim, int position)
{
    int from = blockIdx.x * dim;
    for (int i = from + threadIdx.x; i < from + dim; i += 32) {
        keys[position * width + i] = qkv[width + i];
        values[position * width + i] = qkv[2 * width + i];
    }
    __syncthreads();
    for (int i = from + threadIdx.x; i < from + dim; i += 32) {
        float total = 0, sum = 0;
        for (int t = 0; t < 16 && t <= position; t++) {
            float score = 0;
            for (int j = from + threadIdx.x % 8, c = 0; c < dim; c++)
                score += qkv[from + (j + c) % dim] *
                         keys[t * width + from + (j + c) % dim];
            float weight = expf(score * rsqrtf(dim));
            total += weight;
            sum += weight * values[t * width + i];
        }
        out[i] = sum / total;
    }
}

void gpt_step(const struct gpt *m, int token, int position)
{
    embed(m, token, position);
    for (int i = 0; i < m->layers; i++) {
        struct layer l = m->layer[i];
        /* Add what attention finds */
        normalise(m, l.norm1, m->x, m->normed);
        apply(l.qkv, m->normed, m->qkv, STORE);
        attend_kernel<<<m->heads, 32>>>(m->qkv, l.keys, l.values, m->mixed,
                                        m->width, m->width / m->heads,
                                        position);
        apply(l.project, m->mixed, m->x, ACCUMULATE);
        /* Add what the MLP makes of it */
        normalise(m, l.norm2, m->x, m->normed);
        apply(l.up, m->normed, m->wide, ACTIVATE);
        apply(l.down, m->wide, m->x, ACCUMULATE);
    }
    normalise(m, m->last, m->x, m->normed);
    apply(m->head, m->normed, m->logits, STORE);
}
