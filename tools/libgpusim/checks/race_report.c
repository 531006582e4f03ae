/* Describes a race, and chooses the cure to suggest. */
#include "../ptx/async.h"
#include "race.h"

bool has_instruction(const struct launch *launch, const char *spelling)
{
    FOR_EACH (in, launch->program->instructions)
        if ((*in)->spelling && starts_with((*in)->spelling, spelling))
            return true;
    return false;
}

static struct cure only(const char *text)
{
    return (struct cure){text, NULL};
}

static struct cure cure_between_blocks(const struct visit *visit,
                                       const struct event *earlier,
                                       bool same_line)
{
    const struct event *now = &visit->event;
    const struct block_state *state =
        state_of(visit->access->step->warp->block);
    bool by_atomic =
        earlier->mode == ACCESS_ATOMIC || now->mode == ACCESS_ATOMIC;
    if (by_atomic && earlier->strength && now->strength)
        return only(
            "blocks run in any order; set the element before the launch, "
            "and read it after");
    if (by_atomic)
        return only(
            "an element that other blocks update atomically can be read or "
            "set only atomically, or in another launch");
    if (state->uses_flags)
        return only(
            "a flag or a lock orders blocks only if the writer calls "
            "__threadfence() between its writes and the flag, or sets the "
            "flag with a release");
    if (same_line && earlier->mode == ACCESS_WRITE && now->mode == ACCESS_WRITE)
        return (struct cure){
            "two blocks store to one element; check the index and the guard on "
            "each of its parts, or use atomics if they should share it",
            "two blocks store to one element; check the index and the guard on "
            "each of its parts"};
    return (struct cure){
        "blocks run in any order and no barrier joins them; give each "
        "its own elements, use atomics, or use a second launch",
        "blocks run in any order and no barrier joins them; give each its own "
        "elements, or use a second launch"};
}

static struct cure cure(const struct visit *visit, const struct event *earlier,
                        enum distance distance, struct place here,
                        struct place there)
{
    const struct event *now = &visit->event;
    const struct block_state *state =
        state_of(visit->access->step->warp->block);
    bool same_line = same_place(here, there);
    bool both_write = earlier->mode != ACCESS_READ && now->mode != ACCESS_READ;
    if (is_mbarrier(visit->access->step->instruction) && !earlier->strength)
        return only(
            "synchronise between an mbarrier's init and its first use by "
            "another thread");
    if (now->role == ROLE_BULK && visit->access->space == SPACE_SHARED)
        return only(
            earlier->mode == ACCESS_READ
                ? "a reader must wait for the copy that fills a stage, and "
                  "the next copy must wait until every reader has finished"
                : "start the copy only after a barrier that every writer "
                  "has reached");
    if (earlier->lock && now->lock && earlier->lock != now->lock)
        return only(
            "the two threads hold different locks; guard the element with "
            "one");
    if (earlier->lock && now->lock)
        return only(
            "a lock needs a __threadfence() after it is taken, and another "
            "before it is released");
    if (earlier->lock || now->lock)
        return only(
            "only one of the two threads holds the lock; take it for every "
            "use of the element");
    if (same_line &&
        (earlier->role == ROLE_REWRITE || now->role == ROLE_REWRITE))
        return (struct cure){
            "volatile does not make a read and a write one step; use an "
            "atomic, such as atomicAdd",
            "volatile does not make a read and a write one step; let one "
            "thread do the update"};
    if (distance == OTHER_BLOCK &&
        shares_cluster(visit->order, earlier->moment.block))
        return only(
            "__syncthreads() holds only one block; put cluster.sync() "
            "between the two, where every thread of the cluster reaches it");
    if (distance == OTHER_BLOCK)
        return cure_between_blocks(visit, earlier, same_line);
    for (int i = 0; i < BARRIER_COUNT && distance == OTHER_WARP; i++)
        if (state->order.arrivals[i].seen)
            return only(
                "a named barrier holds only the warps that wait at it, and "
                "bar.arrive holds none; make the later warp wait for the "
                "earlier");
    if (!both_write && is_reuse(visit, earlier))
        return only(cure_for_reuse(visit, earlier));
    const struct launch *launch = launch_of(visit->access->step);
    if (same_line && both_write && distance == OTHER_LANE && launch->seed &&
        has_instruction(launch, "activemask"))
        return only(
            "__activemask() need not name every lane that takes a branch; "
            "to learn those, call __ballot_sync before the branch");
    if (same_line && both_write)
        return (struct cure){
            "give each thread an element of its own, or use an atomic",
            "check the index and the guard, since each thread needs an element "
            "of its own"};
    if (earlier->strength && now->strength) {
        if (GREATER(earlier->strength, now->strength) > STRENGTH_VOLATILE)
            return only("an atomic makes no thread wait; put __syncthreads() "
                        "between the two");
        if (distance == OTHER_LANE && shares_address(visit))
            return only("if each thread has a value of its own, give each an "
                        "element of its own; if one writes for all, put "
                        "__syncwarp() between the write and the reads");
        if (distance == OTHER_LANE &&
            visit->access->step->warp->block->warp_count == 1)
            return only(
                "a warp need not run in lockstep, even with volatile; put "
                "__syncwarp() between the two");
        return only(
            "volatile makes no thread wait, even within a warp; put "
            "__syncthreads() between the two, or __syncwarp() if one warp "
            "does both");
    }
    struct cure in_line =
        same_line ? cure_in_one_line(visit, earlier, distance) : only(NULL);
    if (in_line.text)
        return in_line;
    return only(
        "put __syncthreads() between the two, where every thread of the "
        "block reaches it");
}

/* With a flag or a lock in use, a fence may be just what is wanted. */
static bool trusts_a_fence(const struct visit *visit,
                           const struct event *earlier, enum distance distance)
{
    const struct block_state *state =
        state_of(visit->access->step->warp->block);
    return !state->waits && !earlier->lock && visit->event.role != ROLE_BULK &&
           !(distance == OTHER_BLOCK && state->uses_flags) &&
           has_threadfence_between(visit->order, earlier->moment,
                                   visit->event.moment,
                                   earlier->mode != ACCESS_READ);
}

/* How the message ends, and the cure, where those are always the same. */
static const struct {
    const char *ending, *cure;
} wordings[] = {
    [RACE_SAME_VALUE] = {NULL, "give each element to one thread; this is "
                               "harmless only while the values agree"},
    [RACE_NARROW_SCOPE] = {"with no synchronisation between",
                           "an atomic of block scope, such as atomicAdd_block, "
                           "is atomic only within its block; use device scope, "
                           "as atomicAdd does"},
    [RACE_CLUSTER_SCOPE] = {NULL, "an atomic of cluster scope is atomic only "
                                  "within its cluster; use device scope"},
    [RACE_READ_ONLY] = {"in this launch, but the read-only cache may hold the "
                        "old value",
                        "__ldg and const __restrict__ are for memory that the "
                        "kernel never writes; use an ordinary read"},
    [RACE_UNFENCED_READ] =
        {"before setting a flag, but the reader has no "
         "fence that takes in the writer",
         "the reader needs a fence too; call "
         "__threadfence() between seeing the flag, or taking "
         "the lock, and this read"},
    [RACE_UNFENCED_LOCK] = {"under the same lock, but one of them has no fence "
                            "that takes in the other",
                            "call __threadfence() as soon as the lock is "
                            "taken, as well as before it is released"},
    [RACE_FALSE_LOCK] = {"to release it as a lock, but two threads may both "
                         "find it free and take it",
                         "test and set the lock in one step: while "
                         "(atomicCAS(lock, 0, 1) != 0)"},
};

/* Cooperative groups' tiles of several warps, which alone use this atomic, let
   a warp's lanes share a word of scratch. A program cannot mend that. */
static bool is_tile_scratch(const struct visit *visit, mark which)
{
    const struct step *step = visit->access->step;
    return visit->access->space == SPACE_SHARED &&
           (step->instruction->in_toolkit || !step->instruction->place.file) &&
           distance_of(visit, which) == OTHER_LANE &&
           has_instruction(launch_of(step), "atom.or.acq_rel.cta");
}

void report_race(struct visit *visit, mark which, enum race race)
{
    static const char *const did[] = {"read", "wrote", "atomically updated"};
    static const char *const deed[] = {"read", "write", "atomic update"};
    if (!race || visit->reported || is_tile_scratch(visit, which))
        return;
    /* bulk_copies.c has more to say of what follows a copy. */
    if (visit->access->space == SPACE_SHARED &&
        event_of(visit->history, which)->role == ROLE_BULK)
        return;
    visit->reported = true;
    enum severity severity = race == RACE_LIKELY || race == RACE_SAME_VALUE
                                 ? SEVERITY_WARNING
                                 : SEVERITY_ERROR;
    const struct access *access = visit->access;
    const struct block *block = access->step->warp->block;
    const struct launch *launch = block->launch;
    const struct event *earlier = event_of(visit->history, which);
    const struct region *region = access->region[visit->lane];
    struct place here = step_place(access->step);
    struct place there = instruction_of(visit, earlier)->place;
    struct finding *finding = new_finding(
        block->launch, (struct identity){FINDING_RACE, severity, here, there,
                                         (uintptr_t)region->variable});
    if (!finding)
        return;

    uint64_t address = access->address[visit->lane];
    struct array array = array_at(launch, region, address, access->size);
    enum distance distance = distance_of(visit, which);
    unsigned thread = earlier->moment.warp * WARP_SIZE + (which & MARK_LANE);
    const char *who = doer_name(finding, access->step, visit->lane);
    const char *other =
        phrase(finding, "%sthread %s",
               earlier->role == ROLE_BULK ? "a bulk copy by " : "",
               dim_name(coordinates(thread, launch->block)).text);
    if (earlier->moment.block != block->number)
        other = phrase(
            finding, "%s of block %s", other,
            dim_name(coordinates(earlier->moment.block, launch->grid)).text);
    const char *element = element_name(finding, &array, address);
    const char *ending = distance == OTHER_BLOCK
                             ? "with no synchronisation between"
                             : "with no barrier between";
    if (race == RACE_SAME_VALUE)
        describe(finding, "%s writes %s, where %s wrote the same value", who,
                 element, other);
    else
        describe(finding, "%s %s %s, which %s %s %s", who,
                 access_verb(effect_of(&visit->event)), element, other,
                 did[effect_of(earlier)],
                 wordings[race].ending ? wordings[race].ending : ending);
    struct cure advice = wordings[race].cure
                             ? only(wordings[race].cure)
                             : cure(visit, earlier, distance, here, there);
    const char *caution =
        !wordings[race].cure && trusts_a_fence(visit, earlier, distance)
            ? "a fence is no barrier, and makes no thread wait; "
            : "";
    advise(finding, "%s%s", caution, advice.text);
    if (advice.without_atomics)
        advise_without_atomics(finding, "%s%s", caution,
                               advice.without_atomics);
    if (!same_place(here, there) || wrapper_call(access->step))
        add_note(finding, there, "the %s%s",
                 effect_of(earlier) == effect_of(&visit->event) ? "other " : "",
                 deed[effect_of(earlier)]);
    note_caller(finding, access->step);
}
