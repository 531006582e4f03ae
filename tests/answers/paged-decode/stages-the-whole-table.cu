/* fail: out-of-bounds */
#define WARPS 4

__device__ float warp_sum(float x)
{
    for (int d = 16; d > 0; d /= 2)
        x += __shfl_xor_sync(0xffffffff, x, d);
    return x;
}

__device__ float4 load_vector(const float *from, int dim)
{
    int lane = threadIdx.x % 32;
    if (4 * lane < dim)
        return ((const float4 *)from)[lane];
    return make_float4(0, 0, 0, 0);
}

__device__ void store_vector(float *to, int dim, float4 a)
{
    int lane = threadIdx.x % 32;
    if (4 * lane < dim)
        ((float4 *)to)[lane] = a;
}

/* The whole warp must call it. */
__device__ float score(float4 q, float4 k, int dim)
{
    float dot = q.x * k.x + q.y * k.y + q.z * k.z + q.w * k.w;
    return warp_sum(dot) * rsqrtf(dim);
}

__device__ float4 weighted(float4 a, float x, float4 b, float y)
{
    return {a.x * x + b.x * y, a.y * x + b.y * y, a.z * x + b.z * y,
            a.w * x + b.w * y};
}

struct partial {
    float4 acc;
    float max, sum;
};

__device__ partial merge(partial a, partial b)
{
    float both = fmaxf(a.max, b.max);
    float x = expf(a.max - both), y = expf(b.max - both);
    return {weighted(a.acc, x, b.acc, y), both, a.sum * x + b.sum * y};
}

__global__ void paged_decode_kernel(const float *q, const float *k_cache,
                                    const float *v_cache, const int *table,
                                    const int *lengths, float *out,
                                    int kv_heads, int dim, int page_size,
                                    int max_pages)
{
    /* Find this block's query */
    int head = blockIdx.x, sequence = blockIdx.y, warp = threadIdx.x / 32;
    int lane = threadIdx.x % 32, length = lengths[sequence];
    int place = (sequence * gridDim.x + head) * dim; /* in q and out */
    float4 query = load_vector(q + place, dim);
    int kv_head = head / (gridDim.x / kv_heads);
    __shared__ int pages[1100];
    for (int i = threadIdx.x; i < max_pages; i += blockDim.x)
        pages[i] = table[sequence * max_pages + i];
    __syncthreads();
    partial mine = {{}, -INFINITY};
    for (int i = warp; i * page_size < length; i += WARPS) {
        /* Attend to the sequence's page i */
        size_t page = pages[i];
        int used = min(page_size, length - i * page_size);
        for (int slot = 0; slot < used; slot++) {
            size_t at = ((page * page_size + slot) * kv_heads + kv_head) * dim;
            float4 key = load_vector(k_cache + at, dim);
            float4 value = load_vector(v_cache + at, dim);
            mine = merge(mine, {value, score(query, key, dim), 1});
        }
    }
    /* Merge the warps' results, and divide */
    __shared__ partial partials[WARPS][32];
    partials[warp][lane] = mine;
    __syncthreads();
    if (warp > 0)
        return;
    for (int w = 1; w < WARPS; w++)
        mine = merge(mine, partials[w][lane]);
    store_vector(out + place, dim, weighted(mine.acc, 1 / mine.sum, {}, 0));
}
