/* Mbarriers, bulk copies and tensor maps. Cases that end in _fixed are correct.
 */
#include "cases.cuh"

#include <cuda/barrier>
#include <cuda/ptx>
#include <cudaTypedefs.h>

namespace ptx = cuda::ptx;

#define MAP const __grid_constant__ CUtensorMap

enum { THREADS = 64, ROWS = 8, COLS = 32, BOX = ROWS * COLS, STAGES = 2 };

struct shape {
    unsigned rank;
    uint64_t extents[5], strides[4];
    uint32_t box[5], steps[5] = {1, 1, 1, 1, 1};
    CUtensorMapSwizzle swizzle = CU_TENSOR_MAP_SWIZZLE_NONE;
};

static CUtensorMap map_of(int *data, shape s)
{
    void *encode;
    OK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encode,
                                        12000, cudaEnableDefault, NULL));
    CUtensorMap map = {};
    ((PFN_cuTensorMapEncodeTiled_v12000)encode)(
        &map, CU_TENSOR_MAP_DATA_TYPE_INT32, s.rank, data, s.extents, s.strides,
        s.box, s.steps, CU_TENSOR_MAP_INTERLEAVE_NONE, s.swizzle,
        CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    return map;
}

static shape matrix(uint64_t rows, uint64_t cols, uint64_t pitch)
{
    return {2, {cols, rows}, {pitch * sizeof(int)}, {COLS, ROWS}};
}

__device__ void expect(uint64_t *barrier, unsigned bytes)
{
    ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta,
                                   ptx::space_shared, barrier, bytes);
}

__device__ void await(uint64_t *barrier, unsigned parity)
{
    while (!ptx::mbarrier_try_wait_parity(barrier, parity))
        continue;
}

template <int RANK> struct corner {
    int32_t at[RANK];
};

template <int RANK>
__global__ void load_box(MAP own, const CUtensorMap *other, corner<RANK> from,
                         int count, int offset, int *out)
{
    __shared__ alignas(1024) int tile[2 * BOX];
    __shared__ uint64_t full;
    if (threadIdx.x == 0) {
        ptx::mbarrier_init(&full, 1);
        expect(&full, count * sizeof(int));
        ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global,
                                  tile + offset, other ? other : &own, from.at,
                                  &full);
    }
    __syncthreads();
    await(&full, 0);
    for (int i = threadIdx.x; i < count; i += THREADS)
        out[i] = tile[offset + i];
}

template <int RANK>
static int *loaded(CUtensorMap map, corner<RANK> from, int count = BOX,
                   int offset = 0, const CUtensorMap *other = NULL)
{
    static int got[2 * BOX];
    int *out = zeros<int>(2 * BOX);
    load_box<<<1, THREADS>>>(map, other, from, count, offset, out);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    return got;
}

static CUtensorMap plain_map(void)
{
    return map_of(ramp<int>(BOX), matrix(ROWS, COLS, COLS));
}

CASE(zeros_outside_the_tensor_fixed)
{
    int *got =
        loaded<2>(map_of(ramp<int>(5 * 24), matrix(5, 21, 24)), {-4, -1});
    for (int i = 0; i < BOX; i++) {
        int row = i / COLS - 1, col = i % COLS - 4;
        bool inside = row >= 0 && row < 5 && col >= 0 && col < 21;
        EXPECT(got[i] == (inside ? row * 24 + col : 0));
    }
}

CASE(one_and_five_dimensions_fixed)
{
    int *data = ramp<int>(8 * 3 * 3 * 3 * 5);
    int *got = loaded<1>(map_of(data, {1, {10}, {}, {8}}), {4}, 8);
    EXPECT(got[0] == 4 && got[5] == 9 && got[6] == 0);
    shape five = {5,
                  {8, 3, 3, 3, 5},
                  {32, 96, 288, 864},
                  {4, 2, 1, 2, 3},
                  {1, 1, 1, 1, 2}};
    got = loaded<5>(map_of(data, five), {4, 1, 2, 0, 1}, 32);
    for (int i = 0; i < 32; i++)
        EXPECT(got[i] == 4 + i % 4 + 8 * (1 + i / 4 % 2) + 24 * 2 +
                             72 * (i / 8 % 2) + 216 * (1 + i / 16 * 2));
}

/* The PTX manual's tables: each digit is a chunk, and a line is 128 bytes. */
CASE(swizzles_fixed)
{
    static const char lines[8][9] = {"01234567", "10325476", "23016745",
                                     "32107654", "45670123", "54761032",
                                     "67452301", "76543210"};
    int *data = ramp<int>(BOX);
    for (unsigned mode = 1; mode <= 3; mode++) {
        unsigned cols = 4 << mode, rows = BOX / cols;
        shape s = {2, {cols, rows}, {cols * sizeof(int)}, {cols, rows}};
        s.swizzle = (CUtensorMapSwizzle)mode;
        for (int skipped = 0; skipped < 2; skipped++) {
            int *got = loaded<2>(map_of(data, s), {0, 0}, BOX, skipped * 32);
            for (int i = 0; i < BOX; i++) {
                int chunk = lines[(i / 32 + skipped) % (1 << mode)][i / 4 % 8];
                EXPECT(got[i] == i / 32 * 32 + (chunk - '0') * 4 + i % 4);
            }
        }
    }
}

__constant__ CUtensorMap constant_map;

CASE(maps_in_global_and_constant_memory_fixed)
{
    CUtensorMap map = plain_map(), *places[2] = {unset<CUtensorMap>(1)};
    OK(cudaGetSymbolAddress((void **)&places[1], constant_map));
    for (CUtensorMap *place : places) {
        OK(cudaMemcpy(place, &map, sizeof map, cudaMemcpyHostToDevice));
        EXPECT(loaded<2>({}, {0, 0}, BOX, 0, place)[BOX - 1] == BOX - 1);
    }
}

CASE(map_on_the_host)
{
    CUtensorMap map = plain_map();
    loaded<2>(map, {0, 0}, BOX, 0, &map);
}

CASE(rows_that_are_not_aligned)
{
    loaded<2>(map_of(ramp<int>(5 * 21), matrix(5, 21, 21)), {0, 0});
}

CASE(box_wider_than_its_swizzle)
{
    shape s = matrix(ROWS, COLS, COLS);
    s.swizzle = CU_TENSOR_MAP_SWIZZLE_64B;
    map_of(ramp<int>(BOX), s);
}

CASE(too_few_coordinates)
{
    loaded<1>(plain_map(), {0});
}

CASE(too_many_bytes_expected)
{
    loaded<2>(plain_map(), {0, 0}, 2 * BOX);
}

CASE(too_few_bytes_expected)
{
    loaded<2>(plain_map(), {0, 0}, BOX / 4);
}

CASE(misaligned_column)
{
    loaded<2>(plain_map(), {-1, 0});
}

CASE(misaligned_tile)
{
    loaded<2>(plain_map(), {0, 0}, BOX, 4);
}

CASE(box_larger_than_its_tile)
{
    loaded<2>(plain_map(), {0, 0}, BOX, BOX + 32);
}

CASE(map_larger_than_its_allocation)
{
    loaded<2>(map_of(ramp<int>(BOX / 2), matrix(ROWS, COLS, COLS)), {0, 0});
}

enum flaw {
    NONE,
    NO_INIT,
    NO_SYNC,
    NO_WAIT,
    NO_RELEASE,
    SAME_PARITY,
    ALL_ARRIVE,
    FEW_ARRIVE,
    NO_FENCE,
    NO_COMMIT,
    NO_LAST_WAIT,
};

/* One warp produces, and two consume. */
__global__ void add_rows(const int *in, int *out, int rows, flaw flaw)
{
    __shared__ alignas(16) int stages[STAGES][THREADS];
    __shared__ uint64_t full[STAGES], empty[STAGES];
    int t = threadIdx.x, sum = 0;
    for (int s = 0; t == 0 && flaw != NO_INIT && s < STAGES; s++) {
        ptx::mbarrier_init(&full[s], 1);
        ptx::mbarrier_init(&empty[s], flaw == FEW_ARRIVE ? 96 : THREADS);
    }
    if (flaw != NO_SYNC)
        __syncthreads();
    for (int i = 0; i < rows; i++) {
        int s = i % STAGES, parity = i / STAGES % 2;
        if (t == 0 || (t < 32 && flaw == ALL_ARRIVE)) {
            await(&empty[s], parity ^ 1);
            expect(&full[s], sizeof *stages);
            ptx::cp_async_bulk(ptx::space_cluster, ptx::space_global, stages[s],
                               in + i * THREADS, sizeof *stages, &full[s]);
        } else if (t >= 32) {
            if (flaw != NO_WAIT)
                await(&full[s], flaw == SAME_PARITY ? 0 : parity);
            if (flaw == NO_RELEASE)
                ptx::mbarrier_arrive(&empty[s]);
            sum += stages[s][t - 32];
            if (flaw != NO_RELEASE)
                ptx::mbarrier_arrive(&empty[s]);
        }
    }
    if (t >= 32)
        out[t - 32] = sum;
}

static int *run_pipeline(flaw flaw, int rows = 5)
{
    int *out = zeros<int>(THREADS);
    add_rows<<<1, 32 + THREADS>>>(ramp<int>(rows * THREADS), out, rows, flaw);
    return out;
}

CASE(pipeline_fixed)
{
    EXPECT(fetch(run_pipeline(NONE) + 3) == 5 * 3 + 10 * THREADS);
}

CASE(barrier_never_initialised)
{
    run_pipeline(NO_INIT);
}

CASE(no_barrier_after_the_init)
{
    run_pipeline(NO_SYNC, 1);
}

CASE(stage_read_before_its_wait)
{
    run_pipeline(NO_WAIT, 2);
}

CASE(stage_released_before_it_is_read)
{
    run_pipeline(NO_RELEASE, 3);
}

CASE(parity_that_never_changes)
{
    run_pipeline(SAME_PARITY, 3);
}

CASE(too_many_arrivals)
{
    run_pipeline(ALL_ARRIVE);
}

CASE(too_few_arrivals)
{
    run_pipeline(FEW_ARRIVE);
}

__global__ void store_boxes(MAP map, int first_row, flaw flaw)
{
    __shared__ alignas(128) int tile[BOX];
    for (int box = 0; box < 2; box++) {
        for (int i = threadIdx.x; i < BOX; i += THREADS)
            tile[i] = box * BOX + i;
        if (flaw != NO_FENCE)
            ptx::fence_proxy_async(ptx::space_shared);
        __syncthreads();
        if (threadIdx.x == 0) {
            int32_t at[] = {0, first_row + box * ROWS};
            ptx::cp_async_bulk_tensor(ptx::space_global, ptx::space_shared,
                                      &map, at, tile);
            if (flaw != NO_COMMIT)
                ptx::cp_async_bulk_commit_group();
            if (flaw != NO_LAST_WAIT || box == 0)
                ptx::cp_async_bulk_wait_group_read(ptx::n32_t<0>());
        }
        if (flaw != NO_SYNC)
            __syncthreads();
    }
}

static int *run_stores(flaw flaw, int first_row = 0)
{
    int *out = zeros<int>(12 * 24);
    store_boxes<<<1, THREADS>>>(map_of(out, matrix(11, 21, 24)), first_row,
                                flaw);
    return out;
}

CASE(stores_are_clipped_fixed)
{
    int got[12][24];
    OK(cudaMemcpy(got, run_stores(NONE), sizeof got, cudaMemcpyDeviceToHost));
    for (int row = 0; row < 12; row++)
        for (int col = 0; col < 24; col++)
            EXPECT(got[row][col] ==
                   (row < 11 && col < 21 ? row * COLS + col : 0));
}

CASE(store_before_the_tensor)
{
    run_stores(NONE, -1);
}

CASE(store_with_no_proxy_fence)
{
    run_stores(NO_FENCE);
}

CASE(store_never_committed)
{
    run_stores(NO_COMMIT);
}

CASE(source_changed_by_a_thread_that_did_not_wait)
{
    run_stores(NO_SYNC);
}

CASE(block_ends_before_its_store)
{
    run_stores(NO_LAST_WAIT);
}

__global__ void add_in_bulk(int *sums, unsigned bytes)
{
    __shared__ alignas(16) int tile[THREADS];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    if (threadIdx.x == 0)
        init(&barrier, THREADS);
    __syncthreads();
    if (threadIdx.x == 0)
        cuda::memcpy_async(tile, sums + THREADS,
                           cuda::aligned_size_t<16>(sizeof tile), barrier);
    barrier.arrive_and_wait();
    if (threadIdx.x >= 32)
        barrier.arrive_and_drop();
    for (int i = 0; threadIdx.x < 32 && i < 2; i++)
        barrier.arrive_and_wait();
    if (threadIdx.x == 0) {
        ptx::cp_reduce_async_bulk(ptx::space_global, ptx::space_shared,
                                  ptx::op_add, sums, tile, bytes);
        ptx::cp_async_bulk_commit_group();
        ptx::cp_async_bulk_wait_group(ptx::n32_t<0>());
    }
}

CASE(blocks_add_in_bulk_fixed)
{
    int *sums = ramp<int>(2 * THREADS);
    add_in_bulk<<<3, THREADS>>>(sums, THREADS * sizeof(int));
    EXPECT(fetch(sums + 5) == 5 + 3 * (THREADS + 5));
}

CASE(size_that_is_no_multiple_of_16)
{
    add_in_bulk<<<1, THREADS>>>(ramp<int>(2 * THREADS), 24);
}

/* Each block fetches half of every row, for both. */
__global__ void __cluster_dims__(2)
    share_rows(const int *in, int *out, uint16_t mask, flaw flaw)
{
    __shared__ alignas(16) int row[THREADS];
    __shared__ uint64_t full, empty;
    int t = threadIdx.x, rank = blockIdx.x, sum = 0;
    if (t == 0) {
        ptx::mbarrier_init(&full, 1);
        ptx::mbarrier_init(&empty, flaw == NO_RELEASE ? 1 : 2);
        ptx::fence_mbarrier_init(ptx::sem_release, ptx::scope_cluster);
    }
    __cluster_barrier_arrive_relaxed();
    __cluster_barrier_wait();
    for (int i = 0; i < 2; i++) {
        if (t == 0) {
            await(&empty, i ^ 1);
            expect(&full, sizeof row);
            asm volatile(
                "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::"
                "bytes.multicast::cluster [%0], [%1], 128, [%2], %3;" ::"l"(
                    __cvta_generic_to_shared(row + rank * 32)),
                "l"(in + i * THREADS + rank * 32),
                "l"(__cvta_generic_to_shared(&full)), "h"(mask)
                : "memory");
        }
        await(&full, i);
        sum += row[t];
        __syncthreads();
        if (t < 2 && (flaw != NO_RELEASE || t == rank))
            ptx::mbarrier_arrive(
                ptx::sem_release, ptx::scope_cluster, ptx::space_cluster,
                (uint64_t *)__cluster_map_shared_rank(&empty, t));
    }
    out[rank * THREADS + t] = sum;
    __cluster_barrier_arrive();
    __cluster_barrier_wait();
}

static int *run_multicast(uint16_t mask, flaw flaw)
{
    int *out = zeros<int>(2 * THREADS);
    share_rows<<<2, THREADS>>>(ramp<int>(2 * THREADS), out, mask, flaw);
    return out;
}

CASE(multicast_fixed)
{
    int *out = run_multicast(3, NONE);
    EXPECT(fetch(out + 63) == 63 + 127 && fetch(out + THREADS) == 64);
}

CASE(multicast_past_the_cluster)
{
    run_multicast(7, NONE);
}

CASE(multicast_without_the_neighbours_release)
{
    run_multicast(3, NO_RELEASE);
}

/* As on a GPU, the dynamic array follows the static ones. */
__global__ void load_dynamic(MAP map, bool aligns)
{
    extern __shared__ int pool[];
    __shared__ uint64_t full;
    size_t gap = aligns ? -__cvta_generic_to_shared(pool) % 128 : 0;
    int32_t at[] = {0, 0};
    ptx::mbarrier_init(&full, 1);
    expect(&full, BOX * sizeof(int));
    ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global,
                              pool + gap / sizeof(int), &map, at, &full);
    await(&full, 0);
}

CASE(dynamic_tile_after_a_static_barrier)
{
    load_dynamic<<<1, 1, 2048>>>(plain_map(), false);
}

CASE(dynamic_tile_aligned_by_hand_fixed)
{
    load_dynamic<<<1, 1, 2048>>>(plain_map(), true);
}

/* As NVIDIA's globalToShmemAsyncCopy does. It deserves only a warning. */
__global__ void initialise_twice(void)
{
    __shared__ uint64_t full;
    ptx::mbarrier_init(&full, 2);
}

CASE(two_threads_make_one_barrier)
{
    initialise_twice<<<1, 2>>>();
}

__global__ void clear_then_load(const int *in, int *out, flaw flaw)
{
    __shared__ alignas(16) int row[THREADS];
    __shared__ uint64_t full;
    if (threadIdx.x == 0)
        ptx::mbarrier_init(&full, 1);
    row[threadIdx.x] = 0;
    if (flaw != NO_FENCE)
        ptx::fence_proxy_async(ptx::space_shared);
    __syncthreads();
    if (threadIdx.x == 0) {
        expect(&full, sizeof row);
        ptx::cp_async_bulk(ptx::space_cluster, ptx::space_global, row, in,
                           sizeof row, &full);
    }
    await(&full, 0);
    out[threadIdx.x] = row[threadIdx.x];
}

static int *run_clearing(flaw flaw)
{
    int *out = zeros<int>(THREADS);
    clear_then_load<<<1, THREADS>>>(ramp<int>(THREADS), out, flaw);
    return out;
}

CASE(load_over_stores_fixed)
{
    EXPECT(fetch(run_clearing(NONE) + 3) == 3);
}

CASE(load_over_stores_with_no_proxy_fence)
{
    run_clearing(NO_FENCE);
}
