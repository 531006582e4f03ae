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

__global__ void paged_decode_kernel(const float *q, const float *k_cache,
                                    const float *v_cache, const int *table,
                                    const int *lengths, float *out,
                                    int kv_heads, int dim, int page_size,
                                    int max_pages)
{
    int head = blockIdx.x;
    int sequence = blockIdx.y;
    int warp = threadIdx.x / 32;
    int lane = threadIdx.x % 32;
    int length = lengths[sequence];
    int place = (sequence * gridDim.x + head) * dim;
    float4 query = load_vector(q + place, dim);
    int group = gridDim.x / kv_heads;
    int kv = group % 2 == 0 ? head >> (__ffs(group) - 1) : head / group;
    __shared__ float scores[1100];
    __shared__ int places[1100];
    __shared__ float4 parts[WARPS][32];
    for (int i = threadIdx.x; i < length; i += 128) {
        int page = table[sequence * max_pages + i / page_size];
        places[i] = ((page * page_size + i % page_size) * kv_heads + kv) * dim;
    }
    __syncthreads();
    for (int i = warp; i < length; i += WARPS) {
        float s = score(query, load_vector(k_cache + places[i], dim), dim);
        if (lane == 0)
            scores[i] = s;
    }
    __syncthreads();
    float top = -INFINITY;
    for (int i = lane; i < length; i += 32)
        top = fmaxf(top, scores[i]);
    for (int d = 1; d < 32; d *= 2)
        top = fmaxf(top, __shfl_xor_sync(~0u, top, d));
    float total = 0;
    for (int i = lane; i < length; i += 32)
        total += expf(scores[i] - top);
    total = warp_sum(total);
    float4 acc = {};
    for (int i = warp; i < length; i += WARPS)
        acc = weighted(acc, 1, load_vector(v_cache + places[i], dim),
                       expf(scores[i] - top) / total);
    parts[warp][lane] = acc;
    __syncthreads();
    if (warp == 0) {
        for (int i = 1; i < WARPS; i++)
            acc = weighted(acc, 1, parts[i][lane], 1);
        store_vector(out + place, dim, acc);
    }
}
