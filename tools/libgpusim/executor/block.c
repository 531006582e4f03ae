/* Sets a block up, and gives its warps their turns. */
#include "executor.h"

#include <stdlib.h>

void fill_row(struct warp *warp, enum special special, uint32_t value)
{
    if (warp->specials[special][0] == value)
        return;
    for (int lane = 0; lane < WARP_SIZE; lane++)
        warp->specials[special][lane] = value;
}

void fill_rows(struct warp *warp, enum special first, struct dim value)
{
    fill_row(warp, first, value.x);
    fill_row(warp, first + 1, value.y);
    fill_row(warp, first + 2, value.z);
}

static const struct routine *kernel_of(const struct launch *launch)
{
    return &launch->program->routines[launch->program->kernel->number];
}

/* Sets what is the same in every block of the launch. */
static void prepare_warp(struct block *block, unsigned index)
{
    const struct launch *launch = block->launch;
    struct warp *warp = &block->warps[index];
    warp->block = block;
    warp->index = index;
    warp->present = (uint32_t)low_bits(block->thread_count - index * WARP_SIZE);
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        struct dim thread = coordinates(thread_of(warp, lane), launch->block);
        uint32_t own = 1u << lane, lower = own - 1;
        warp->specials[SPECIAL_TID_X][lane] = thread.x;
        warp->specials[SPECIAL_TID_Y][lane] = thread.y;
        warp->specials[SPECIAL_TID_Z][lane] = thread.z;
        warp->specials[SPECIAL_LANEID][lane] = lane;
        warp->specials[SPECIAL_LANEMASK_EQ][lane] = own;
        warp->specials[SPECIAL_LANEMASK_LT][lane] = lower;
        warp->specials[SPECIAL_LANEMASK_LE][lane] = lower | own;
        warp->specials[SPECIAL_LANEMASK_GT][lane] = ~(lower | own);
        warp->specials[SPECIAL_LANEMASK_GE][lane] = ~lower;
    }
    fill_rows(warp, SPECIAL_NTID_X, launch->block);
    fill_rows(warp, SPECIAL_NCTAID_X, launch->grid);
    fill_row(warp, SPECIAL_WARPID, index);
    fill_row(warp, SPECIAL_NWARPID, launch->model->threads_per_sm / WARP_SIZE);
    fill_row(warp, SPECIAL_NSMID, launch->model->sms);
    fill_row(warp, SPECIAL_DYNAMIC_SHARED, launch->dynamic_shared);
    fill_row(warp, SPECIAL_TOTAL_SHARED,
             launch->dynamic_shared + launch->program->shared_size);
    warp->kernel_frame = make_frame(launch->program, kernel_of(launch));
    warp->kernel_frame->banks[BANK_SPECIAL] = (uint8_t *)warp->specials;
    run_settled(warp);
}

struct block *new_block(struct launch *launch, struct cluster *cluster,
                        unsigned rank)
{
    const struct program *program = launch->program;
    struct block *block = NEW(struct block, 1);
    block->launch = launch;
    block->cluster = cluster;
    block->rank = rank;
    block->thread_count = volume(launch->block);
    block->warp_count = (block->thread_count + WARP_SIZE - 1) / WARP_SIZE;
    block->warps = allocate_aligned(block->warp_count * sizeof(struct warp));
    for (unsigned i = 0; i < block->warp_count; i++)
        prepare_warp(block, i);
    block->shared = NEW(struct region, program->shared.count);
    for (size_t i = 0; i < program->shared.count; i++) {
        struct region *array = &block->shared[i];
        *array = program->shared.items[i];
        array->block = cluster->size > 1 ? block : NULL;
        if (array->variable->external)
            array->size = launch->dynamic_shared;
        array->data = allocate_aligned(array->size);
    }
    return block;
}

void free_block(struct block *block)
{
    for (size_t i = 0; i < block->launch->program->shared.count; i++)
        free(block->shared[i].data);
    for (unsigned i = 0; i < block->warp_count; i++)
        free_frame(block->warps[i].kernel_frame);
    free(block->shared);
    free(block->warps);
    free(block);
}

void start_block(struct block *block, uint64_t number)
{
    const struct launch *launch = block->launch;
    const struct program *program = launch->program;
    const struct routine *kernel = kernel_of(launch);
    block->number = number;
    block->index = coordinates(number, launch->grid);
    block->steps = block->cluster_waits = 0;
    block->launch->idle_spins = 0;
    block->loop.branch = NULL;
    memset(block->arrivals, 0, sizeof block->arrivals);
    for (size_t i = 0; i < program->shared.count; i++) {
        memset(block->shared[i].data, POISON, block->shared[i].size);
        block->shared[i].waived = 0;
    }
    for (unsigned i = 0; i < block->warp_count; i++) {
        struct warp *warp = &block->warps[i];
        fill_rows(warp, SPECIAL_CTAID_X, block->index);
        if (program->specials >> SPECIAL_SMID & 1)
            fill_row(warp, SPECIAL_SMID, number % launch->model->sms);
        if (program->traits.uses_clusters)
            fill_cluster_rows(warp);
        warp->cluster_arrivals = warp->cluster_waits = 0;
        warp->live = warp->present;
        struct frame *frame = new_frame(warp, kernel, NULL, warp->live);
        warp->paths[warp->path_count++] =
            (struct path){warp->live, PATH_READY, kernel->code, frame, NULL};
    }
    NOTIFY(block->launch->sim, block_begin, block);
}

void end_block(struct block *block)
{
    /* Threads are left only if the launch was abandoned. */
    for (unsigned i = 0; i < block->warp_count; i++) {
        struct warp *warp = &block->warps[i];
        while (warp->path_count > 0) {
            struct path path = take_path(warp, 0);
            end_lanes(warp, &path, path.lanes);
        }
    }
    NOTIFY(block->launch->sim, block_end, block);
    block->launch->steps += block->steps;
    if (blocks_are_independent(block->launch))
        finish_claims(block);
    for (size_t i = 0; i < block->launch->program->shared.count; i++)
        clear_notes(&block->shared[i].notes);
    clear_notes(&block->notes);
}

void raise_fault(struct fault fault)
{
    NOTIFY(launch_of(fault.step)->sim, fault, &fault);
    set_outcome(fault.step->warp->block->launch, fault.kind == FAULT_MISALIGNED
                                                     ? GPUSIM_MISALIGNED
                                                     : GPUSIM_BAD_ADDRESS);
}

void report_hang(struct block *block, struct hang hang)
{
    /* After a fault, threads may well wait for one that has stopped. */
    if (block->launch->outcome == GPUSIM_FINISHED)
        NOTIFY(block->launch->sim, hang, &hang);
    set_outcome(block->launch, GPUSIM_HANG);
    block->launch->abandoned = true;
}

/* No thread can move. A meeting that lacks some lanes is held without them. */
static void break_deadlock(struct block *block)
{
    struct warp *stuck = block->warps;
    for (unsigned i = block->warp_count; i-- > 0;) {
        if (hold_meetings(&block->warps[i], true))
            return;
        if (block->warps[i].path_count > 0)
            stuck = &block->warps[i];
    }
    struct step step = step_of(stuck, &stuck->paths[0]);
    unsigned thread = thread_of(stuck, __builtin_ctz(step.active));
    report_hang(block,
                (struct hang){block, thread, step_place(&step), HANG_DEADLOCK});
}

enum block_turn run_block(struct block *block)
{
    struct launch *launch = block->launch;
    unsigned order[MAX_BLOCK_THREADS / WARP_SIZE];
    for (unsigned i = 0; i < COUNT_OF(order); i++)
        order[i] = i;
    uint64_t turn_ends = block->steps + TURN_STEPS, notice_due = turn_ends;
    block->polled = false;
    if (block->delay > 0 && --block->delay > 0)
        return BLOCK_YIELDED;

    while (!launch->abandoned) {
        if (launch->seed)
            shuffle(launch, order, block->warp_count);
        unsigned turns = run_warps(block, order);
        if (launch->speculation)
            mind_speculation(block);
        if (!(turns & SOME_LIVE) || launch->abandoned)
            break;
        if (block->steps >= notice_due) {
            notice_due = block->steps + TURN_STEPS;
            NOTIFY(launch->sim, block_goes_on, block);
        }
        if (block->delay > 0)
            return BLOCK_YIELDED;
        bool released = release_barriers(block);
        if (released && (block->delay = draw_delay(launch)) > 0)
            return BLOCK_YIELDED;
        bool clustered = launch->program->traits.uses_clusters;
        if (clustered && release_cluster_barrier(block))
            continue;
        bool working = released || turns & SOME_WORK;
        bool stuck = !working && !(turns & SOME_SPIN);
        if (stuck && clustered && step_at_cluster_barrier(block).warp)
            return BLOCK_AT_CLUSTER_BARRIER;
        if (stuck)
            break_deadlock(block);
        else if (!working || (block->polled && block->steps > turn_ends))
            return BLOCK_YIELDED;
    }
    return BLOCK_ENDED;
}
