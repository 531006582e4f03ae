/* fail: far above the rest */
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

/* The whole warp must call it. */
__device__ float score(float4 q, float4 k, int dim)
{
    float dot = q.x * k.x + q.y * k.y + q.z * k.z + q.w * k.w;
    return warp_sum(dot) * rsqrtf(dim);
}

__global__ void paged_decode_kernel(const float *q, const float *k_cache,
                                    const float *v_cache, const int *table,
                                    const int *lengths, float *out,
                                    int kv_heads, int dim, int page_size,
                                    int max_pages)
{
    __shared__ float scores[1100], peaks[WARPS];
    __shared__ int starts[1100];
    int t = threadIdx.x, length = lengths[blockIdx.y];
    int place = (blockIdx.y * gridDim.x + blockIdx.x) * dim,
        kv = blockIdx.x / (gridDim.x / kv_heads);
    for (int i = t; i < length; i += 128) {
        int page = table[blockIdx.y * max_pages + i / page_size];
        starts[i] = ((page * page_size + i % page_size) * kv_heads + kv) * dim;
    }
    __syncthreads();
    float4 query = load_vector(q + place, dim);
    for (int i = t / 32; i < length; i += WARPS) {
        float s = score(query, load_vector(k_cache + starts[i], dim), dim);
        if (t % 32 == 0)
            scores[i] = s;
    }
    __syncthreads();
    float peak = t < length ? scores[t] : -INFINITY;
    for (int d = 16; d > 0; d /= 2)
        peak = fmaxf(peak, __shfl_xor_sync(0xffffffff, peak, d));
    if (t % 32 == 0)
        peaks[t / 32] = peak;
    __syncthreads();
    peak = fmaxf(fmaxf(peaks[0], peaks[1]), fmaxf(peaks[2], peaks[3]));
    if (t >= dim)
        return;
    float total = 0, sum = 0;
    for (int i = 0; i < length; i++) {
        float weight = expf(scores[i] - peak);
        total += weight;
        sum += weight * v_cache[starts[i] + t];
    }
    out[place + t] = sum / total;
}
