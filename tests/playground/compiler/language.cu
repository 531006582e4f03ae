/* Prints what each of 64 threads makes of C++ and of CUDA's built-ins. Every
   result is exact, so any compiler must give the same. */
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cuda_pipeline.h>
#include <stdint.h>
#include <stdio.h>

namespace cg = cooperative_groups;

enum { THREADS = 64, LINES = 400 };

struct mixed {
    char tag;
    double weight;
    short parts[3];
    bool flag;
};

struct fields {
    unsigned low : 3;
    int middle : 9;
    unsigned high : 12;
};

struct __attribute__((packed)) tight {
    char first;
    int second;
};

struct large {
    int values[300];
};

struct shape {
    __device__ virtual int area(int side) const
    {
        return side;
    }
};

struct square : shape {
    __device__ int area(int side) const override
    {
        return side * side;
    }
};

__constant__ short table[5] = {3, -1, 4, -1, 5};
__device__ int counters[8];
__device__ int *second_counter = &counters[1];

__device__ mixed heavier(mixed m, float4 v)
{
    m.weight += v.w;
    m.parts[m.tag % 3] = -7;
    m.flag = !m.flag;
    return m;
}

__device__ int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__device__ int twice(int x)
{
    return 2 * x;
}

/* Nothing promises the alignment, but nvcc gives it to a first array. */
__device__ float last_of_four(float last)
{
    float four[4] = {1, 2, 3, last};
    float4 vector = *(float4 *)four;
    return vector.w;
}

__device__ int classify(int x)
{
    switch (x % 7) {
    case 0:
    case 3:
        return 10;
    case 1:
        x += 5; /* falls through */
    case 2:
        return x;
    default:
        return -1;
    }
}

/* Each line has a row of the results. */
#define SHOW out[__LINE__ * THREADS + t] = (long long)
#define SHOW_REAL SHOW __double_as_longlong

__device__ void integers(long long *out, int t, unsigned u, long long big)
{
    int s = (int)u;
    signed char c = (signed char)u;
    unsigned char b = (unsigned char)(u >> 8);
    short h = (short)u;
    SHOW(s / 7 + s % 7 + u / 9 + u % 9);
    SHOW((s >> 3) ^ (u >> 3) ^ (u << t % 32));
    SHOW(big / (t + 1) + (big >> t) + ((unsigned long long)big >> t));
    SHOW((signed char)(c / 3) + (unsigned char)(b * 5) + (short)(h >> 2));
    SHOW((c < 0) + 2 * (b > 200) + 4 * (h < -5) + 8 * (u > 1u << 31));
    SHOW(min(s, t) + (long long)max(u, 5u) + abs(s / 2) + min(big, 3ll));
    SHOW(u > 1000 ? u - 1000 : 0);
    SHOW(u + 0xc0000000 < u ? ~0u : u + 0xc0000000);
    SHOW((s > t) - (s < t));
    SHOW(u << 5 | u >> 27);
    SHOW((unsigned long long)big << 13 | (unsigned long long)big >> 51);
    SHOW(u << 24 | (u & 0xff00) << 8 | (u >> 8 & 0xff00) | u >> 24);
    SHOW(__popc(u) + 64 * __clz(s >> t % 32) + 4096 * __ffs(t) +
         (__ffsll(big << t) << 20));
    SHOW(__brev(u) + __brevll(big) + __popcll(big) + __clzll(big));
    SHOW(__umulhi(u, u) + __mulhi(s, 77) + __byte_perm(u, ~u, 0x5170));
    SHOW(__funnelshift_l(u, ~u, t) + __dp4a(s, 0x01ff0203, t) + __sad(s, t, 1));
}

__device__ void reals(long long *out, int t, float x)
{
    float odd = t % 4 == 0   ? x
                : t % 4 == 1 ? NAN
                : t % 4 == 2 ? INFINITY
                             : -0.0f;
    SHOW_REAL(x / 3 - (double)x / 7);
    SHOW((int)x + (unsigned)fabsf(x) + (long long)((double)x * 1e9) + (short)x);
    SHOW_REAL(floorf(x) + ceilf(x) + truncf(x) + rintf(x) + roundf(x));
    SHOW_REAL(fmaf(x, x, 1) + sqrtf(fabsf(x)));
    SHOW((odd < 1) + 2 * !(odd >= 1) + 4 * (odd != odd) + 8 * (odd == 0));
    SHOW(!!isnan(odd) + 2 * !!isinf(odd) + 4 * !!isfinite(odd) +
         8 * !!signbit(odd));
    SHOW_REAL(fminf(odd, 2) + copysignf(1, x));
    SHOW_REAL(__fadd_rz(x, 1e-3f) + __fmul_ru(x, 0.1f) + __saturatef(x));
    SHOW(__float2int_rd(x) + __float_as_uint(x));
    half2 pair = __floats2half2_rn(x, 1 / x);
    SHOW(__half_as_ushort(__hfma2(pair, pair, pair).y));
    SHOW_REAL(__low2float(__hadd2(pair, __lowhigh2highlow(pair))));
    SHOW(__half_as_ushort(half(t) * pair.x) + (pair.x < pair.y));
    SHOW_REAL(__bfloat162float(__float2bfloat16(x)));
    SHOW(__nv_fp8x4_e4m3(make_float4(x, -x, 1000, 0.3f)).__x);
    SHOW_REAL((float)__nv_fp8_e5m2(x));
}

__device__ void structures(long long *out, int t, unsigned u, mixed given)
{
    mixed m =
        heavier({(char)t, 0.5, {1, 2, 3}, t > 9}, make_float4(1, 2, 3, t));
    SHOW(m.weight * 2 + m.parts[0] + 10 * m.parts[2] + 100 * m.flag);
    SHOW(given.parts[t % 3] + given.weight);
    fields f = {u & 7, t - 40, 99};
    f.middle *= 3;
    SHOW(f.low + 8 * f.middle + f.high);
    tight row[2] = {{1, t}, {2, (int)u}};
    SHOW(row[t % 2].second);
    large a = {}, b;
    a.values[t] = t + 1;
    b = a;
    SHOW(b.values[t] + b.values[299 - t]);
    char bytes[8];
    memset(bytes, t, sizeof bytes);
    memcpy(bytes + 1, &u, t % 5);
    long long whole;
    memcpy(&whole, bytes, sizeof whole);
    SHOW(whole);
    union {
        uint2 words;
        unsigned short halves[4];
    } both = {{u, ~u}};
    both.halves[1] = t;
    SHOW(both.words.x + both.halves[3]);
    SHOW(last_of_four(t));
    SHOW(table[t % 5] + "weave"[t % 5] + (second_counter - counters));
}

__device__ void control(long long *out, int t)
{
    int a = 1, b = t, sum = 0;
    for (int i = 0; i < t % 9; i++) {
        int old = a;
        a = b;
        b = old;
        if (i == 2)
            continue;
        if (a > 50 && i > 4)
            break;
        sum += a * i;
    }
    SHOW(sum + 1000 * a);
    SHOW(t % warpSize + (t < warpSize ? t : warpSize) + min(warpSize, t));
    SHOW(fibonacci(t % 8) + classify(t));
    int (*chosen)(int) = t % 2 ? twice : classify;
    SHOW(chosen(t));
    shape plain;
    square other;
    SHOW((t % 3 ? &plain : &other)->area(t));
    auto add = [&](int x) { return sum += x; };
    SHOW(add(t) + 0);
    asm("{ .reg .u32 one; mov.u32 one, %1; mad.lo.u32 %0, %0, one, %2; }"
        : "+r"(a)
        : "n"(3), "r"(t));
    SHOW(a);
}

__device__ void together(long long *out, int t, unsigned u, const uint4 *input)
{
    __shared__ int total;
    __shared__ unsigned long long most;
    __shared__ float4 vectors[THREADS];
    if (t == 0)
        total = 0, most = 0;
    vectors[t] = make_float4(t, 1, 2, -t);
    SHOW(__syncthreads_count(t % 3) + 100 * __syncthreads_or(t == 5));
    atomicSub(&total, t);
    atomicMax_block(&most, (unsigned long long)u << 8);
    float4 v = vectors[THREADS - 1 - t];
    __syncthreads();
    SHOW(total + most + (int)(v.x + 2 * v.w));
    SHOW(__shfl_sync(~0u, u, 3, 8) + __shfl_up_sync(~0u, t, 2));
    SHOW_REAL(__shfl_xor_sync(~0u, t / 3.0, 5) +
              __shfl_down_sync(~0u, v.x, 1, 16));
    SHOW(__ballot_sync(~0u, u & 16) + __all_sync(~0u, t < 40) +
         __match_any_sync(~0u, t / 5));
    SHOW(__ldg(&input[t]).z + __ldcs(&input[t].y) +
         __ldg((const short *)input + t));
    SHOW(__reduce_max_sync(~0u, u));
    __shared__ uint4 copies[THREADS];
    __pipeline_memcpy_async(&copies[t], &input[t], 16, 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    SHOW(copies[t].z + copies[t].w);
    cuda::atomic_ref<unsigned, cuda::thread_scope_block> own(copies[t].w);
    unsigned expected = 5;
    own.fetch_add(t % 2 * 5, cuda::memory_order_relaxed);
    SHOW(own.compare_exchange_strong(expected, 9));
    SHOW(own.exchange(1) + 16 * expected);
    SHOW(own += t);
    SHOW(own -= 3);
    SHOW(own |= 0x50);
    SHOW(own &= 0x7e);
    SHOW(own ^= t);
    SHOW(++own);
    SHOW(own++);
    SHOW(--own);
    SHOW(own--);
    SHOW(own.load());
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    SHOW(cg::reduce(tile, t, cg::plus<int>()) + 1000 * tile.meta_group_rank());
    SHOW(cg::exclusive_scan(tile, t) + 1000 * tile.ballot(t % 3));
}

__global__ void kernel(long long *out, const uint4 *input, mixed given)
{
    int t = threadIdx.x;
    uint4 in = input[t];
    integers(out, t, in.x, (long long)((uint64_t)in.y << 32 | in.z));
    reals(out, t, (int)in.w / 4194304.0f);
    structures(out, t, in.x, given);
    control(out, t);
    together(out, t, in.x, input);
    if (t == 1)
        printf("%s %d %.2f %lld %c\n", "printed", -t, 1.5f, 1ll << 40, 'x');
}

int main(void)
{
    long long *out;
    unsigned *input, state = 1;
    cudaMallocManaged(&out, LINES * THREADS * sizeof *out);
    cudaMallocManaged(&input, THREADS * sizeof(uint4));
    memset(out, 0, LINES * THREADS * sizeof *out);
    for (int i = 0; i < 4 * THREADS; i++)
        input[i] = state = state * 1664525 + 1013904223;
    kernel<<<1, THREADS>>>(out, (uint4 *)input, {1, 20, {4, 5, 6}, true});
    if (cudaDeviceSynchronize() != cudaSuccess)
        return 1;
    for (int i = 0; i < LINES * THREADS; i++)
        if (out[i])
            printf("line %d, thread %d: %llx\n", i / THREADS, i % THREADS,
                   out[i]);
    cudaFree(out);
    cudaFree(input);
}
