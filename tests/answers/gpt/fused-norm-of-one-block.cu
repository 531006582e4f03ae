/* fail: has only 128 elements */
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

__global__ void linear_kernel(struct linear l, const float *in, float *out,
                              enum epilogue then)
{
    int row = blockIdx.x * 32 + threadIdx.x / 4;
    float sum = 0;
    for (int i = threadIdx.x % 4; row < l.rows && i < l.cols / 4; i += 4) {
        float4 a = ((const float4 *)(l.w + (size_t)row * l.cols))[i],
               b = ((const float4 *)in)[i];
        sum += a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    }
    sum += __shfl_xor_sync(0xffffffff, sum, 1);
    sum += __shfl_xor_sync(0xffffffff, sum, 2);
    if (row >= l.rows || threadIdx.x % 4)
        return;
    if (l.bias)
        sum += l.bias[row];
    out[row] = then == ACTIVATE     ? gelu(sum)
               : then == ACCUMULATE ? out[row] + sum
                                    : sum;
}

static void apply(struct linear l, const float *in, float *out,
                  enum epilogue then)
{
    linear_kernel<<<(l.rows + 31) / 32, 128>>>(l, in, out, then);
}

/* Each block normalises x for itself, with a thread for each element. */
__global__ void up_kernel(struct norm n, struct linear l, const float *x,
                          float *out)
{
    __shared__ float raw[128], normed[128];
    int t = threadIdx.x, row = blockIdx.x * 32 + t / 4;
    if (t < l.cols)
        raw[t] = x[t];
    __syncthreads();
    if (t < l.cols) {
        float mean = 0, variance = 0;
        for (int i = 0; i < l.cols; i++)
            mean += raw[i] / l.cols;
        for (int i = 0; i < l.cols; i++)
            variance += (raw[i] - mean) * (raw[i] - mean) / l.cols;
        normed[t] =
            (raw[t] - mean) * rsqrtf(variance + 1e-5f) * n.gamma[t] + n.beta[t];
    }
    __syncthreads();
    float sum = 0;
    for (int i = t % 4; row < l.rows && i < l.cols; i += 4)
        sum += l.w[row * l.cols + i] * normed[i];
    sum += __shfl_xor_sync(0xffffffff, sum, 1);
    sum += __shfl_xor_sync(0xffffffff, sum, 2);
    if (row < l.rows && t % 4 == 0)
        out[row] = gelu(sum + l.bias[row]);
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
        up_kernel<<<(m->hidden + 31) / 32, 128>>>(l.norm2, l.up, m->x, m->wide);
        apply(l.down, m->wide, m->x, ACCUMULATE);
    }
    normalise(m, m->last, m->x, m->normed);
    apply(m->head, m->normed, m->logits, STORE);
}
