/* Races. A case whose name ends in _fixed is correct, and must draw nothing. */
#include "cases.cuh"

template <int N> __global__ void reverse(const int *a, int *out, int barrier)
{
    __shared__ int tile[N];
    int i = threadIdx.x;
    tile[i] = a[i];
    if (barrier == 1)
        __syncthreads();
    if (barrier == 2)
        __syncwarp();
    if (barrier == 3)
        __ballot_sync(FULL_MASK, 1);
    if (barrier == 4)
        __threadfence_block();
    out[i] = tile[N - 1 - i];
}

CASE(within_a_warp)
{
    int *out = unset<int>(8);
    reverse<8><<<1, 8>>>(ramp<int>(8), out, 0);
    EXPECT(fetch(out) == 7);
}

CASE(between_warps)
{
    reverse<64><<<1, 64>>>(ramp<int>(64), unset<int>(64), 0);
}

CASE(barrier_fixed)
{
    reverse<64><<<1, 64>>>(ramp<int>(64), unset<int>(64), 1);
}

CASE(syncwarp_fixed)
{
    reverse<32><<<1, 32>>>(ramp<int>(32), unset<int>(32), 2);
}

CASE(syncwarp_does_not_join_warps)
{
    reverse<64><<<1, 64>>>(ramp<int>(64), unset<int>(64), 2);
}

CASE(vote_does_not_order)
{
    reverse<32><<<1, 32>>>(ramp<int>(32), unset<int>(32), 3);
}

CASE(fence_makes_nobody_wait)
{
    reverse<32><<<1, 32>>>(ramp<int>(32), unset<int>(32), 4);
}

__global__ void swap_in_halves(int *out, int partner)
{
    __shared__ int tile[32];
    int i = threadIdx.x;
    tile[i] = i;
    __syncwarp(i < 16 ? 0x0000ffff : 0xffff0000);
    out[i] = tile[i ^ partner];
}

CASE(outside_the_syncwarp_mask)
{
    swap_in_halves<<<1, 32>>>(unset<int>(32), 16);
}

CASE(inside_the_mask_fixed)
{
    swap_in_halves<<<1, 32>>>(unset<int>(32), 8);
}

__global__ void reuse_tile(const int *a, int *out, int second_barrier)
{
    __shared__ int tile[64];
    int i = threadIdx.x, sum = 0;
    for (int round = 0; round < 2; round++) {
        tile[i] = a[round * 64 + i];
        __syncthreads();
        sum += tile[63 - i];
        if (second_barrier)
            __syncthreads();
    }
    out[i] = sum;
}

CASE(overwritten_too_soon)
{
    reuse_tile<<<1, 64>>>(ramp<int>(128), unset<int>(64), 0);
}

CASE(second_barrier_fixed)
{
    reuse_tile<<<1, 64>>>(ramp<int>(128), unset<int>(64), 1);
}

/* Whichever thread writes, another has read, however many readers there were.
 */
__global__ void all_read_one_writes(int *cell, int *out, int writer)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = *cell;
    __syncthreads();
    if (i == writer)
        *cell = 5;
}

CASE(write_after_many_readers)
{
    all_read_one_writes<<<3, 64>>>(zeros<int>(1), unset<int>(192), 191);
}

CASE(readers_in_one_block_fixed)
{
    all_read_one_writes<<<1, 192>>>(zeros<int>(1), unset<int>(192), 191);
}

__global__ void scan_in_place(int *a)
{
    int i = threadIdx.x;
    if (i > 0)
        a[i] += a[i - 1];
}

CASE(update_in_place)
{
    scan_in_place<<<1, 8>>>(ramp<int>(8));
}

__global__ void fold_halves(int *a, int half)
{
    for (int i = threadIdx.x; half > 0; half /= 2)
        if (i < half)
            a[i] += a[i + half];
}

CASE(rounds_without_barrier)
{
    fold_halves<<<1, 8>>>(ramp<int>(8), 4);
}

__global__ void add_plainly(const int *a, int *total)
{
    *total += a[blockIdx.x * blockDim.x + threadIdx.x];
}

CASE(sum_without_atomics)
{
    add_plainly<<<1, 8>>>(ramp<int>(8), zeros<int>(1));
}

CASE(between_blocks)
{
    add_plainly<<<4, 1>>>(ramp<int>(4), zeros<int>(1));
}

CASE(between_launches_fixed)
{
    int *a = ramp<int>(2), *total = zeros<int>(1);
    add_plainly<<<1, 1>>>(a + 1, total);
    add_plainly<<<1, 1>>>(a + 1, total);
    EXPECT(fetch(total) == 2);
}

__global__ void count(int *total, int *out, int peek)
{
    atomicAdd(total, 1);
    __syncthreads();
    if (peek && threadIdx.x == 0)
        out[blockIdx.x] = *total;
}

CASE(plain_read_of_atomic_cell)
{
    count<<<2, 32>>>(zeros<int>(1), unset<int>(2), 1);
}

CASE(atomics_fixed)
{
    int *total = zeros<int>(1);
    count<<<5, 100>>>(total, NULL, 0);
    EXPECT(fetch(total) == 500);
}

__global__ void clear_then_count(int *out)
{
    __shared__ int total;
    if (threadIdx.x == 0)
        total = 0;
    atomicAdd(&total, 1);
    __syncthreads();
    out[threadIdx.x] = total;
}

CASE(cleared_without_barrier)
{
    clear_then_count<<<1, 4>>>(unset<int>(4));
}

__global__ void all_store(int *out, int step)
{
    *out = 7 + step * threadIdx.x;
}

CASE(different_values)
{
    all_store<<<1, 64>>>(unset<int>(1), 1);
}

CASE(same_value)
{
    all_store<<<1, 64>>>(unset<int>(1), 0);
}

__global__ void own_bytes(unsigned char *bytes, short *pairs)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    bytes[i]++;
    pairs[i]++;
}

CASE(neighbouring_bytes_fixed)
{
    own_bytes<<<3, 33>>>(ramp<unsigned char>(99), ramp<short>(99));
}

__global__ void byte_of_a_word(int *words, char *out)
{
    if (threadIdx.x == 0)
        words[0] = 1;
    __ballot_sync(3, 1);
    if (threadIdx.x == 1)
        out[0] = ((char *)words)[3];
}

CASE(byte_inside_a_word)
{
    byte_of_a_word<<<1, 2>>>(zeros<int>(1), unset<char>(1));
}

__global__ void lockstep_sum(int *out)
{
    __shared__ volatile int tile[64];
    int i = threadIdx.x;
    tile[i] = tile[i + 32] = 1;
    __syncwarp();
    tile[i] += tile[i + 2];
    tile[i] += tile[i + 1];
    out[i] = tile[i];
}

CASE(volatile_lockstep)
{
    lockstep_sum<<<1, 32>>>(unset<int>(32));
}

/* The last block to finish adds up every block's part. */
__global__ void last_block_sums(int *parts, unsigned *done, int *out, int fence)
{
    __shared__ bool is_last;
    int i = threadIdx.x;
    parts[blockIdx.x * blockDim.x + i] = 1;
    if (fence == 1)
        __threadfence();
    if (fence == 2)
        __threadfence_block();
    __syncthreads();
    if (i == 0) {
        if (fence == 3)
            __threadfence();
        is_last = atomicAdd(done, 1) == gridDim.x - 1;
    }
    __syncthreads();
    if (!is_last)
        return;
    int sum = 0;
    for (int block = 0; block < gridDim.x; block++)
        sum += parts[block * blockDim.x + i];
    out[i] = sum;
    if (i == 0)
        *done = 0;
}

static void sum_with_fence(int fence)
{
    int *out = unset<int>(40);
    last_block_sums<<<2, 40>>>(unset<int>(80), zeros<unsigned>(1), out, fence);
    EXPECT(fetch(out + 39) == 2);
}

CASE(flag_without_fence)
{
    sum_with_fence(0);
}

CASE(fence_too_narrow)
{
    sum_with_fence(2);
}

CASE(fence_and_flag_fixed)
{
    sum_with_fence(1);
    sum_with_fence(3);
}

/* Each block waits for the next, which has yet to start. */
__global__ void relay(volatile int *flags, int *values)
{
    int next = blockIdx.x + 1, value = 0;
    if (next < gridDim.x) {
        while (!flags[next])
            continue;
        __threadfence();
        value = values[next];
    }
    values[blockIdx.x] = value + 1;
    __threadfence();
    flags[blockIdx.x] = 1;
}

CASE(waiting_for_later_blocks_fixed)
{
    int *values = unset<int>(50);
    relay<<<50, 1>>>(zeros<int>(50), values);
    EXPECT(fetch(values) == 50);
}

__global__ void count_under_lock(int *lock, int *total, int fence)
{
    while (atomicCAS(lock, 0, 1) != 0)
        continue;
    if (fence)
        __threadfence();
    *total += 1;
    if (fence)
        __threadfence();
    atomicExch(lock, 0);
}

CASE(lock_without_fences)
{
    count_under_lock<<<2, 1>>>(zeros<int>(1), zeros<int>(1), 0);
}

CASE(lock_fixed)
{
    int *total = zeros<int>(1);
    count_under_lock<<<3, 70>>>(zeros<int>(1), total, 1);
    EXPECT(fetch(total) == 210);
}

__global__ void increment(int *a)
{
    a[threadIdx.x]++;
}

static void read_managed(bool wait)
{
    int *a;
    OK(cudaMallocManaged(&a, 64 * sizeof *a));
    memset(a, 0, 64 * sizeof *a);
    increment<<<1, 32>>>(a);
    if (wait)
        OK(cudaDeviceSynchronize());
    EXPECT(a[3] == 1);
    OK(cudaFree(a));
}

CASE(managed_read_too_soon)
{
    read_managed(false);
}

CASE(managed_fixed)
{
    read_managed(true);
}

static void refill_pinned(int index)
{
    int *pinned, *a = unset<int>(8);
    OK(cudaMallocHost(&pinned, 16 * sizeof *a));
    OK(cudaMemcpyAsync(a, pinned, 8 * sizeof *a, cudaMemcpyHostToDevice));
    pinned[index] = 1;
    OK(cudaFreeHost(pinned));
}

CASE(pinned_refilled_too_soon)
{
    refill_pinned(7);
}

CASE(pinned_beyond_the_copy_fixed)
{
    refill_pinned(8);
}

static void use_two_streams(bool with_event)
{
    cudaStream_t first, second;
    cudaEvent_t cleared;
    OK(cudaStreamCreate(&first));
    OK(cudaStreamCreate(&second));
    OK(cudaEventCreate(&cleared));
    int *a = unset<int>(32);
    OK(cudaMemsetAsync(a, 0, 32 * sizeof *a, first));
    OK(cudaEventRecord(cleared, first));
    if (with_event)
        OK(cudaStreamWaitEvent(second, cleared));
    increment<<<1, 32, 0, second>>>(a);
    EXPECT(fetch(a) == 1);
}

CASE(streams_unordered)
{
    use_two_streams(false);
}

CASE(streams_fixed)
{
    use_two_streams(true);
}

__device__ int from_the_other_end(int x)
{
    __shared__ int tile[64];
    tile[threadIdx.x] = x;
    __syncthreads();
    return tile[63 - threadIdx.x];
}

__global__ void call_twice(int *out)
{
    out[threadIdx.x] = from_the_other_end(from_the_other_end(threadIdx.x));
}

CASE(overwritten_by_a_second_call)
{
    call_twice<<<1, 64>>>(unset<int>(64));
}

/* Barrier 1 says that the buffer is full, and barrier 2 that it is empty. */
__global__ void produce_and_consume(int *out, int waits_for_room)
{
    __shared__ int buffer[32];
    int lane = threadIdx.x % 32;
#pragma unroll 1
    for (int round = 0; round < 3; round++) {
        if (threadIdx.x < 32) {
            if (waits_for_room && round > 0)
                asm volatile("bar.sync 2, 64;" ::: "memory");
            buffer[lane] = 100 * round + lane;
            asm volatile("bar.arrive 1, 64;" ::: "memory");
        } else {
            asm volatile("bar.sync 1, 64;" ::: "memory");
            out[32 * round + lane] = buffer[31 - lane];
            if (waits_for_room && round < 2)
                asm volatile("bar.arrive 2, 64;" ::: "memory");
        }
    }
}

CASE(arrival_does_not_wait)
{
    produce_and_consume<<<1, 64>>>(unset<int>(96), 0);
}

CASE(named_barriers_fixed)
{
    int *out = unset<int>(96);
    produce_and_consume<<<1, 64>>>(out, 1);
    EXPECT(fetch(out) == 31 && fetch(out + 95) == 200);
}

__global__ void meet_in_pairs(int *out, int partner)
{
    __shared__ int tile[128];
    int i = threadIdx.x;
    tile[i] = i;
    asm volatile("bar.sync %0, 64;" ::"r"(1 + i / 64) : "memory");
    out[i] = tile[i ^ partner];
}

CASE(outside_the_named_barrier)
{
    meet_in_pairs<<<1, 128>>>(unset<int>(128), 64);
}

CASE(inside_the_named_barrier_fixed)
{
    meet_in_pairs<<<1, 128>>>(unset<int>(128), 32);
}

CASE(fence_between_warps)
{
    reverse<64><<<1, 64>>>(ramp<int>(64), unset<int>(64), 4);
}

__global__ void pass_on(int *a, int *out, int fence_first)
{
    if (fence_first)
        __threadfence();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    a[i] = i;
    if (!fence_first)
        __threadfence();
    out[i] = a[i ^ 1];
}

CASE(fence_between_blocks)
{
    pass_on<<<2, 1>>>(zeros<int>(2), unset<int>(2), 0);
}

CASE(fence_has_no_part_in_it)
{
    pass_on<<<1, 2>>>(zeros<int>(2), unset<int>(2), 1);
}

__global__ void reuse_in_one_line(int *out, int rounds)
{
    __shared__ int tile[64];
    int i = threadIdx.x, sum = 0;
#pragma unroll 1
    for (int round = 0; round < rounds; round++)
        tile[i] = round + i, __syncthreads(), sum += tile[63 - i];
    out[i] = sum;
}

CASE(overwritten_in_the_same_line)
{
    reuse_in_one_line<<<1, 64>>>(unset<int>(64), 2);
}

__global__ void fold_twice(int *a, int half)
{
#pragma unroll 1
    for (int i = threadIdx.x; half >= 32; half /= 2)
        if (i < half)
            a[i] += a[i + half];
}

CASE(rounds_of_two_warps_without_barrier)
{
    fold_twice<<<1, 64>>>(ramp<int>(128), 64);
}

__global__ void double_up(int *a, int from)
{
#pragma unroll 1
    for (int i = threadIdx.x, d = from; d < blockDim.x; d *= 2) {
        if (i >= d)
            a[i] += a[i - d];
        __syncthreads();
    }
}

CASE(one_barrier_in_a_round)
{
    double_up<<<1, 96>>>(ramp<int>(96), 32);
}

__global__ void add_by_warp(int *totals)
{
    if (threadIdx.x % 32 == 0)
        totals[blockIdx.x] = totals[blockIdx.x] + 1;
}

CASE(warps_update_one_element)
{
    add_by_warp<<<1, 64>>>(zeros<int>(1));
}
