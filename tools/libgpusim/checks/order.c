/* Fences and flags are followed with one number in place of a vector clock.
   Each fence takes the next time. Setting a flag gives it the time of the
   writer's last fence, and a thread that reads the flag knows of all that came
   before any fence up to that time. This never invents a race, though it may
   miss one between threads that use different flags. */
#include "order.h"

#include <stdlib.h>

struct fence {
    struct moment moment;
    uint32_t time, lanes, last_synced;
    uint32_t seen; /* it passes on the block's fences up to this time */
    enum scope scope;
    bool is_threadfence; /* and not the release of an atomic or a barrier */
};

void order_end_launch(struct launch_order *order)
{
    FOR_EACH (list, order->fences)
        free(list->items);
    free(order->fences.items);
    free(order->flags);
}

void order_end_block(struct block_order *order)
{
    for (size_t i = 0; i < COUNT_OF(order->warps); i++)
        if (order->warps[i].synced)
            free(order->warps[i].synced);
    free(order->threads);
}

static struct thread_order *threads_of(struct block_order *order, unsigned warp)
{
    if (!order->threads)
        order->threads = NEW(struct thread_order, MAX_BLOCK_THREADS);
    return order->threads + (size_t)warp * WARP_SIZE;
}

static void learn(struct thread_order *thread, struct thread_order other)
{
    thread->fenced = GREATER(thread->fenced, other.fenced);
    thread->seen = GREATER(thread->seen, other.seen);
    thread->acquired = GREATER(thread->acquired, other.seen);
}

void order_barrier(struct block_order *order)
{
    order->phase++;
    if (!order->threads)
        return;
    /* NVIDIA's threadFenceReduction has only a barrier after its ticket. */
    order->acquired = GREATER(order->acquired, order->ticket);
    struct thread_order all = {0};
    for (int i = 0; i < MAX_BLOCK_THREADS; i++)
        learn(&all, order->threads[i]);
    for (int i = 0; i < MAX_BLOCK_THREADS; i++)
        order->threads[i] = all;
}

static void sync_some_lanes(struct warp_order *warp, uint32_t group)
{
    uint32_t known[WARP_SIZE] = {0};
    if (!warp->synced)
        warp->synced = allocate(WARP_SIZE, sizeof known);
    FOR_EACH_LANE (lane, group)
        for (int other = 0; other < WARP_SIZE; other++)
            known[other] = GREATER(known[other], warp->synced[lane][other]);
    FOR_EACH_LANE (lane, group)
        known[lane] = warp->clock;
    FOR_EACH_LANE (lane, group)
        memcpy(warp->synced[lane], known, sizeof known);
}

void order_syncwarp(struct block_order *order, const struct meeting *meeting)
{
    const struct warp *warp =
        meeting->step[__builtin_ctz(meeting->lanes)]->warp;
    struct warp_order *own = &order->warps[warp->index];
    own->last_synced = ++own->clock;
    for (uint32_t left = meeting->lanes; left;) {
        unsigned first = __builtin_ctz(left);
        uint32_t group = (meeting->mask[first] & left) | 1u << first;
        left &= ~group;
        if (group == warp->present)
            own->all_synced = own->clock;
        else
            sync_some_lanes(own, group);
        if (!order->threads)
            continue;
        struct thread_order all = {0},
                            *threads = threads_of(order, warp->index);
        FOR_EACH_LANE (lane, group)
            learn(&all, threads[lane]);
        FOR_EACH_LANE (lane, group)
            threads[lane] = all;
    }
}

void order_shuffle(struct block_order *order, const struct meeting *meeting)
{
    if (!order->threads)
        return;
    const struct step *step = meeting->step[__builtin_ctz(meeting->lanes)];
    struct thread_order *threads = threads_of(order, step->warp->index);
    struct thread_order all = {0};
    FOR_EACH_LANE (lane, meeting->lanes)
        all.seen = GREATER(all.seen, threads[lane].seen);
    FOR_EACH_LANE (lane, meeting->lanes) {
        if (step->instruction->opcode == OP_SHFL)
            all.seen = threads[meeting->source[lane]].seen;
        learn(&threads[lane], all);
    }
}

static void release(struct block_order *order, const struct step *step,
                    enum scope scope)
{
    struct launch_order *launch = order->launch;
    unsigned warp = step->warp->index;
    order->warps[warp].clock++;
    if (!launch->flags)
        launch->flags = NEW(uint32_t, 1 << FLAG_BITS);
    struct fence fence = {
        .moment = moment_of(order, warp),
        .time = ++launch->now,
        .lanes = step->enabled,
        .last_synced = order->warps[warp].last_synced,
        .scope = scope,
        .is_threadfence = step->instruction->opcode == OP_FENCE &&
                          starts_with(step->instruction->spelling, "membar")};
    FOR_EACH_LANE (lane, step->enabled) {
        struct thread_order *thread = threads_of(order, warp) + lane;
        thread->fenced = fence.time;
        fence.seen = GREATER(fence.seen, thread->seen);
    }
    while (launch->fences.count <= order->number)
        PUSH(launch->fences, (fence_list){0});
    PUSH(launch->fences.items[order->number], fence);
}

static void acquire(struct block_order *order, const struct step *step)
{
    FOR_EACH_LANE (lane, step->enabled) {
        struct thread_order *thread =
            threads_of(order, step->warp->index) + lane;
        thread->acquired = thread->seen;
        if (step->instruction->scope != SCOPE_BLOCK)
            order->acquired = GREATER(order->acquired, thread->seen);
    }
}

void order_fence(struct block_order *order, const struct step *step)
{
    release(order, step, step->instruction->scope);
    acquire(order, step);
}

/* Such a barrier is a fence and a flag, both of the block's scope. */
void order_arrival(struct block_order *order, const struct step *step)
{
    release(order, step, SCOPE_BLOCK);
    struct thread_order *barrier = &order->arrivals[barrier_of(step)];
    barrier->fenced = barrier->seen = order->launch->now;
}

void order_departure(struct block_order *order, const struct step *step)
{
    order->acquired = GREATER(order->acquired, order->ticket);
    FOR_EACH_LANE (lane, step->enabled)
        learn(threads_of(order, step->warp->index) + lane,
              order->arrivals[barrier_of(step)]);
}

/* Likewise, of the cluster's scope. A relaxed arrival is the flag alone. */
void order_cluster_barrier(struct block_order *order, struct block_order *first,
                           const struct step *step)
{
    uint32_t *flag = &first->cluster_fenced[step->warp->cluster_arrivals % 2];
    bool arrives = step->instruction->opcode == OP_CLUSTER_ARRIVE;
    if (arrives && step->instruction->order != ORDER_RELAXED)
        release(order, step, SCOPE_CLUSTER);
    FOR_EACH_LANE (lane, step->enabled) {
        struct thread_order *thread =
            threads_of(order, step->warp->index) + lane;
        if (arrives)
            *flag = GREATER(*flag, thread->fenced);
        else
            learn(thread,
                  (struct thread_order){.fenced = *flag, .seen = *flag});
    }
    if (!arrives)
        order->acquired = GREATER(order->acquired, *flag);
}

static bool takes_ticket(const struct access *access, unsigned lane)
{
    const struct instruction *in = access->step->instruction;
    return access->mode == ACCESS_ATOMIC && in->variant != VARIANT_CAS &&
           in->variant != VARIANT_EXCH &&
           read_lane(access->step->frame, &in->sources[0], lane);
}

void order_flag(struct block_order *order, const struct access *access,
                bool is_used)
{
    const struct step *step = access->step;
    enum order kind = step->instruction->order;
    if (kind == ORDER_RELEASE || kind == ORDER_BOTH)
        release(order, step, step->instruction->scope);
    if (order->launch->now == 0)
        return;
    const struct block *holder =
        access->region[__builtin_ctz(access->lanes)]->block
            ?: step->warp->block;
    uint64_t owner = access->space == SPACE_SHARED ? holder->number : 0;
    FOR_EACH_LANE (lane, access->lanes) {
        uint64_t key = access->address[lane] / 4 + (owner << 32);
        uint32_t *flag =
            &order->launch->flags[key * 0x9e3779b97f4a7c15 >> (64 - FLAG_BITS)];
        struct thread_order *thread =
            threads_of(order, step->warp->index) + lane;
        if (is_used)
            thread->seen = GREATER(thread->seen, *flag);
        if (is_used && takes_ticket(access, lane))
            order->ticket = GREATER(order->ticket, *flag);
        if (access->mode != ACCESS_READ)
            *flag = GREATER(*flag, thread->fenced);
    }
    /* Before sm_80, the toolkit's barriers in shared memory have no more. */
    if (kind == ORDER_ACQUIRE || kind == ORDER_BOTH ||
        (kind == ORDER_VOLATILE && step->instruction->in_toolkit))
        acquire(order, step);
}

static bool covers(const struct fence *fence, const struct moment *then,
                   unsigned lane)
{
    if (then->phase < fence->moment.phase)
        return true;
    uint32_t until =
        fence->lanes >> lane & 1 ? fence->moment.clock : fence->last_synced;
    return then->warp == fence->moment.warp && then->clock < until;
}

/* The time up to which the device-wide fences of a block's cluster pass on
   those of the cluster's scope. */
static uint32_t relayed_by_cluster(const struct launch_order *order,
                                   uint32_t time, uint32_t block)
{
    uint64_t cluster = cluster_number(order->share, block);
    uint32_t seen = 0;
    for (unsigned rank = 0; rank < volume(order->share->cluster); rank++) {
        uint64_t number = block_number(order->share, cluster, rank);
        if (number < order->fences.count)
            FOR_EACH (fence, order->fences.items[number])
                if (fence->time <= time && fence->scope == SCOPE_DEVICE)
                    seen = GREATER(seen, fence->seen);
    }
    return seen;
}

bool has_heard_from(const struct block_order *order, unsigned thread,
                    uint64_t block)
{
    const struct launch_order *launch = order->launch;
    return order->threads && block < launch->fences.count &&
           launch->fences.items[block].count &&
           launch->fences.items[block].items->time <=
               order->threads[thread].seen;
}

/* How many of a warp's __threadfences in a phase had come by a moment. */
static unsigned threadfences_by(const struct launch_order *order,
                                struct moment moment)
{
    unsigned count = 0;
    if (moment.block < order->fences.count)
        FOR_EACH (fence, order->fences.items[moment.block])
            count += fence->is_threadfence &&
                     fence->moment.phase == moment.phase &&
                     fence->moment.warp == moment.warp &&
                     fence->moment.clock <= moment.clock;
    return count;
}

bool has_threadfence_between(const struct block_order *order,
                             struct moment then, struct moment now,
                             bool then_wrote)
{
    unsigned before = threadfences_by(order->launch, then);
    then.clock = UINT32_MAX;
    return before != threadfences_by(order->launch, now) ||
           (then_wrote && before != threadfences_by(order->launch, then));
}

bool is_published(const struct block_order *order, uint32_t time,
                  const struct moment *then, unsigned lane_then)
{
    if (time == 0 || then->block >= order->launch->fences.count)
        return false;
    uint32_t passed_on = then->block == order->number ? time : 0;
    uint32_t in_cluster = passed_on;
    if (!passed_on && volume(order->launch->share->cluster) > 1)
        in_cluster = shares_cluster(order, then->block)
                         ? time
                         : relayed_by_cluster(order->launch, time, then->block);
    const fence_list *list = &order->launch->fences.items[then->block];
    for (size_t i = list->count; i-- > 0;) {
        const struct fence *fence = &list->items[i];
        /* From here back, every fence came before the access. */
        if (fence->moment.phase < then->phase ||
            (fence->moment.warp == then->warp &&
             fence->moment.clock <= then->clock))
            return false;
        uint32_t known = fence->scope == SCOPE_DEVICE ? time
                         : fence->scope == SCOPE_CLUSTER
                             ? GREATER(in_cluster, passed_on)
                             : passed_on;
        if (fence->time > known)
            continue;
        if (fence->scope != SCOPE_BLOCK)
            passed_on = GREATER(passed_on, fence->seen);
        if (covers(fence, then, lane_then))
            return true;
    }
    return false;
}

bool is_acquired(const struct block_order *order, unsigned thread,
                 const struct moment *then, unsigned lane_then)
{
    uint32_t time = order->threads[thread].acquired;
    if (then->block != order->number)
        time = LESSER(time, order->acquired);
    return distance_without_flags(order, thread / WARP_SIZE, thread % WARP_SIZE,
                                  then, lane_then) == ORDERED ||
           is_published(order, time, then, lane_then);
}
