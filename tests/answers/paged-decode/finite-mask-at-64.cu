/* fail: wrong values */
#define WARPS 4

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
    partial mine = {{}, -1e30f};
    /* A head of 64 needs only half a warp. */
    int lanes = dim == 64 ? 16 : 32, part = lane % lanes;
    float4 zero = {};
    query = 4 * part < dim ? ((const float4 *)(q + place))[part] : zero;
    for (int first = warp * 32 / lanes; first < length; first += 128 / lanes) {
        int token = first + lane / lanes;
        float4 key = zero, value = zero;
        if (token < length && 4 * part < dim) {
            size_t page = table[sequence * max_pages + token / page_size];
            size_t at =
                ((page * page_size + token % page_size) * kv_heads + kv_head) *
                dim;
            key = ((const float4 *)(k_cache + at))[part];
            value = ((const float4 *)(v_cache + at))[part];
        }
        float dot = query.x * key.x + query.y * key.y + query.z * key.z +
                    query.w * key.w;
        for (int d = lanes / 2; d > 0; d /= 2)
            dot += __shfl_xor_sync(0xffffffff, dot, d);
        mine =
            merge(mine, {value, token < length ? dot * rsqrtf(dim) : -1e4f, 1});
    }
    /* Merge the warps' results, and divide */
    __shared__ partial partials[WARPS][32];
    partials[warp][lane] = mine;
    __syncthreads();
    if (warp > 0)
        return;
    for (int w = 1; w < 128 / lanes; w++)
        mine = merge(mine, partials[w * lanes / 32][w * lanes % 32 + part]);
    store_vector(out + place, dim, weighted(mine.acc, 1 / mine.sum, {}, 0));
}
