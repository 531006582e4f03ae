/* fail: out[ */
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

/* out = the attention of each query over its sequence's pages. The grid is
   heads by sequences, and a block has WARPS warps. */
__global__ void paged_decode_kernel(const float *q, const float *k_cache,
                                    const float *v_cache, const int *table,
                                    const int *lengths, float *out,
                                    int kv_heads, int dim, int page_size,
                                    int max_pages)
{
    int head = blockIdx.x, seq = blockIdx.y, warp = threadIdx.x / 32,
        lane = threadIdx.x % 32, n = lengths[seq],
        place = (seq * gridDim.x + head) * dim,
        kv = head * kv_heads / gridDim.x;
    float4 query = load_vector(q + place, dim), acc = {};
    float m = -1e30f, sum = 0;
    auto take = [&](int slot) {
        int at = (slot * kv_heads + kv) * dim;
        float s = score(query, load_vector(k_cache + at, dim), dim),
              top = fmaxf(m, s), f = __expf(m - top), e = __expf(s - top);
        acc = weighted(acc, f, load_vector(v_cache + at, dim), e);
        sum = sum * f + e;
        m = top;
    };
    if (page_size >= 32)
        for (int i = 0; i * page_size < n; i++) {
            int page = table[i];
            for (int s = warp; s < min(page_size, n - i * page_size); s += 4)
                take(page * page_size + s);
        }
    else
        for (int t = n * (warp + 1) / 4 - 1; t >= n * warp / 4; t--)
            take(table[seq * max_pages + t / page_size] * page_size +
                 t % page_size);
    __shared__ float ms[4], ss[4];
    __shared__ float4 as[4][32];
    as[warp][lane] = acc;
    if (!lane) {
        ms[warp] = m;
        ss[warp] = sum;
    }
    __syncthreads();
    if (threadIdx.x < dim) {
        float top = fmaxf(fmaxf(ms[0], ms[1]), fmaxf(ms[2], ms[3])), u = 0,
              d = 0;
        for (int w = 0; w < 4; w++) {
            float f = expf(ms[w] - top);
            u += f * ((float *)as[w])[threadIdx.x];
            d += f * ss[w];
        }
        out[place + threadIdx.x] = u / d;
    }
}
