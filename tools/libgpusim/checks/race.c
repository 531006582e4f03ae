/* Finds two threads' accesses to one byte, at least one a write, with nothing
   to order them. The values that came out play no part. */
#include "race.h"

#include <stdlib.h>

struct share_state {
    struct launch_order order;
    struct history global;
    struct fates fates;
    uint32_t recent[RECENT_EVENTS];
};

static struct share_state *share_of(const struct launch *launch)
{
    return launch->notes.slot[SLOT_RACES];
}

/* Rank 0 keeps the history of all its cluster's shared memory. */
static struct block_state *first_state(const struct step *step)
{
    return state_of(step->warp->block->cluster->blocks[0]);
}

static bool is_cached_as(const struct instruction *in, const char *word)
{
    return has(in, MOD_CACHE) && strstr(in->spelling, word);
}

/* A volatile read, or one past the SM's cache, needs no fence after the flag:
   NVIDIA's guide counts on that. Without lines, any code may be NVIDIA's. */
static bool may_be_stale(const struct instruction *in)
{
    return in->place.file && !in->in_toolkit && !is_cached_as(in, ".cg") &&
           !is_cached_as(in, ".cv");
}

/* Returns whether it is a wait. */
static bool assign_async_role(struct event *event, const struct instruction *in,
                              bool signals)
{
    event->strength = signals ? STRENGTH_DEVICE : STRENGTH_PLAIN;
    if (in->opcode == OP_BULK)
        event->role = signals ? ROLE_COUNTER : ROLE_BULK;
    else if (signals)
        event->role = ROLE_SIGNAL;
    /* Only an update is held against an init that an arrival has hidden. */
    if (signals)
        event->mode = ACCESS_ATOMIC;
    return in->opcode == OP_MBARRIER_WAIT;
}

static void check_access(const struct access *access, struct block_state *state)
{
    const struct step *step = access->step;
    const struct instruction *in = step->instruction;
    bool signals = access->mode == ACCESS_ATOMIC || in->order != ORDER_PLAIN;
    struct share_state *share = share_of(launch_of(step));
    struct visit visit = {
        .access = access,
        .history = access->space == SPACE_SHARED ? &first_state(step)->shared
                                                 : &share->global,
        .order = &state->order,
        .event = {.moment = moment_of(&state->order, step->warp->index),
                  .lanes = access->lanes,
                  .placed = placed_instruction(step)->number,
                  .mode = access->mode},
        .is_read_only = is_cached_as(in, ".nc"),
    };
    if (state->waits)
        note_lock(&visit, state);
    bool is_used = false;
    if (in->async)
        is_used = assign_async_role(&visit.event, in, signals);
    /* The swap that follows a guess catches a stale one. */
    else if (signals || in->is_guess)
        is_used = assign_role(&visit, state, &share->fates);
    else
        visit.needs_acquire = state->order.threads && may_be_stale(in);
    if (is_remote(access->region[__builtin_ctz(access->lanes)],
                  step->warp->block))
        note_remote_use(&visit);
    visit.own = record_event(launch_of(step), visit.history, &visit.event);
    uint32_t left = check_together(&visit);
    if (left)
        check_lanes(&visit, left);
    if (!signals)
        return;
    state->uses_flags |= access->space == SPACE_GLOBAL &&
                         (visit.event.strength != STRENGTH_VOLATILE ||
                          visit.event.role == ROLE_SIGNAL);
    order_flag(&state->order, access, is_used);
    if (in->order == ORDER_ACQUIRE || in->order == ORDER_BOTH)
        fence_locks(state, step);
}

static void on_access(const struct access *access)
{
    const struct block *block = access->step->warp->block;
    if ((access->space == SPACE_GLOBAL || access->space == SPACE_SHARED) &&
        worth_checking(block) &&
        !(block->launch->speculation && can_pass_over(access, state_of(block))))
        check_access(access, state_of(block));
}

static void on_launch_begin(const struct launch *launch)
{
    for (size_t i = 0; i <= launch->program->shared.count; i++)
        habits_of(launch)[i] = 0;
}

static void on_share_begin(struct launch *share)
{
    struct share_state *state = NEW(struct share_state, 1);
    state->order.share = share;
    state->global.slot = SLOT_RACES;
    state->global.recent = state->recent;
    share->notes.slot[SLOT_RACES] = state;
}

static void on_share_end(struct launch *share, bool kept)
{
    (void)kept;
    clear_history(&share_of(share)->global);
    free_fates(&share_of(share)->fates);
    order_end_launch(&share_of(share)->order);
}

static size_t size_of_uses(const struct block *block)
{
    return block->launch->program->shared.count * sizeof(struct array_use);
}

static void on_block_begin(struct block *block)
{
    struct block_state *state =
        allocate(sizeof *state + size_of_uses(block), 1);
    state->order.launch = &share_of(block->launch)->order;
    state->order.number = block->number;
    state->shared.slot = SLOT_RACES;
    state->shared.recent = share_of(block->launch)->recent;
    block->notes.slot[SLOT_RACES] = state;
}

static void on_block_end(struct block *block)
{
    check_remote_uses(block);
    clear_history(&state_of(block)->shared);
    free(state_of(block)->waits);
    order_end_block(&state_of(block)->order);
    if (blocks_are_independent(block->launch))
        restart_history(&share_of(block->launch)->global);
}

static void on_barrier(const struct barrier *barrier)
{
    struct block_state *state = state_of(barrier->block);
    const struct step *end = barrier->waiters + barrier->count, *step;
    for (step = barrier->waiters; state->waits && step < end; step++)
        fence_locks(state, step);
    if (!barrier->whole_block) {
        for (step = barrier->waiters; step < end; step++)
            order_arrival(&state->order, step);
        for (step = barrier->waiters; step < end; step++)
            order_departure(&state->order, step);
        return;
    }
    state->last_barrier = placed_instruction(barrier->waiters);
    order_barrier(&state->order);
    if (barrier->block->cluster->size == 1)
        forget_events(&state->shared);
    for (size_t i = 0; i < barrier->block->launch->program->shared.count; i++) {
        state->arrays[i] = (struct array_use){0};
        barrier->block->shared[i].waived &= ~(1u << SLOT_RACES);
    }
}

static void on_cluster_barrier(const struct step *step)
{
    struct block_state *state = state_of(step->warp->block);
    order_cluster_barrier(&state->order, &first_state(step)->order, step);
    fence_locks(state, step);
}

/* Shuffles and votes do not order memory. */
static void on_meeting(const struct meeting *meeting)
{
    const struct step *step = meeting->step[__builtin_ctz(meeting->lanes)];
    if (step->instruction->opcode == OP_SYNCWARP)
        order_syncwarp(&state_of(step->warp->block)->order, meeting);
    else
        order_shuffle(&state_of(step->warp->block)->order, meeting);
}

static void on_fence(const struct step *step)
{
    struct block_state *state = state_of(step->warp->block);
    if (step->instruction->opcode == OP_ARRIVE) {
        order_arrival(&state->order, step);
    } else {
        order_fence(&state->order, step);
        fence_locks(state, step);
    }
}

const struct observer race_check = {
    .state_size = (MAX_SHARED_ARRAYS + 1) * sizeof(atomic_uchar),
    .launch_begin = on_launch_begin,
    .share_begin = on_share_begin,
    .share_end = on_share_end,
    .block_begin = on_block_begin,
    .block_end = on_block_end,
    .before_access = on_access,
    .barrier = on_barrier,
    .meeting = on_meeting,
    .fence = on_fence,
    .cluster_barrier = on_cluster_barrier,
};
