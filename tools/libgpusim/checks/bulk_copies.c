/* Finds shared memory that is used while a bulk copy may still be at work on
   it, and ordinary writes that a bulk copy or a wgmma may overtake. A copy ends
   with a phase of its mbarrier, or with its thread's bulk group. A thread knows
   of that if it has waited, or is ordered after one that has. */
#include "../executor/async.h"
#include "race.h"

#include <stdlib.h>

/* Lanes that have waited for a phase or a group. */
struct witness {
    struct moment moment;
    uint32_t lanes;
};

typedef LIST(struct witness) witnesses;

/* An mbarrier's phases, or a thread's groups. Each ends after the last. */
struct sequence {
    LIST(witnesses) ends;
    uint32_t committed;
};

struct copy {
    struct sequence *sequence;
    uint32_t number; /* of its phase or group */
    const struct block *block, *target;
    unsigned thread;
    struct place place;
    bool stores;
};

/* A shared array's notes hold one for each chunk. */
struct chunk {
    const struct copy *copy;
    uint32_t unfenced; /* 1 + the fences before its last ordinary write */
    uint32_t writer;   /* the instruction that gives that a place */
    bool by_cp_async;  /* which CUTLASS gives to wgmma with no fence */
};

/* A cluster's blocks end together, so each may point into another's. */
struct copies {
    LIST(struct copy *) all;
    LIST(struct sequence *) sequences;
    uint32_t proxy_fences; /* counted in the cluster's first block */
    struct sequence *groups[];
};

static struct copies *copies_of(const struct block *block)
{
    return block->notes.slot[SLOT_BULK_COPIES];
}

static uint32_t *fences_of(const struct step *step)
{
    return &copies_of(step->warp->block->cluster->blocks[0])->proxy_fences;
}

static struct sequence *sequence_of(const struct step *step, unsigned lane,
                                    struct mbarrier *barrier)
{
    struct copies *copies = copies_of(step->warp->block);
    struct sequence **groups = &copies->groups[thread_of(step->warp, lane)];
    struct sequence *sequence = barrier ? barrier->note : *groups;
    if (sequence)
        return sequence;
    sequence = NEW(struct sequence, 1);
    PUSH(copies->sequences, sequence);
    return barrier ? (barrier->note = sequence) : (*groups = sequence);
}

static uint32_t own_lanes(const witnesses *end, const struct warp *warp)
{
    uint32_t lanes = 0;
    FOR_EACH (each, *end)
        if (each->moment.warp == warp->index &&
            each->moment.block == warp->block->number)
            lanes |= each->lanes;
    return lanes;
}

/* The lanes have seen that so many phases or groups have ended. */
static void witness(const struct warp *warp, uint32_t lanes,
                    struct sequence *sequence, int64_t ended)
{
    if (ended <= 0)
        return;
    while ((int64_t)sequence->ends.count < ended)
        PUSH(sequence->ends, (witnesses){0});
    witnesses *end = &sequence->ends.items[ended - 1];
    if (lanes & ~own_lanes(end, warp))
        PUSH(*end,
             (struct witness){
                 moment_of(&state_of(warp->block)->order, warp->index), lanes});
}

static bool knows_of_end(const struct warp *warp, unsigned lane,
                         const struct copy *copy)
{
    const struct block_order *order = &state_of(warp->block)->order;
    for (size_t i = copy->number; i < copy->sequence->ends.count; i++) {
        const witnesses *end = &copy->sequence->ends.items[i];
        if (own_lanes(end, warp) >> lane & 1)
            return true;
        /* Nearly always, a witness's first lane is enough. */
        for (uint32_t tried = 1; tried; tried = tried == 1 ? ~1u : 0)
            FOR_EACH (each, *end)
                FOR_EACH_LANE (other, each->lanes & tried)
                    if (distance_to(order, warp->index, lane, &each->moment,
                                    other) == ORDERED)
                        return true;
    }
    return false;
}

static const struct block *holder(const struct step *step,
                                  const struct region *region)
{
    return region->block ? region->block : step->warp->block;
}

static void begin_copy(const struct step *step, unsigned lane,
                       struct mbarrier *barrier)
{
    const struct block *block = step->warp->block;
    struct sequence *sequence = sequence_of(step, lane, barrier);
    struct copy *copy = NEW(struct copy, 1);
    *copy = (struct copy){sequence,
                          barrier ? barrier->phase : sequence->committed,
                          block,
                          barrier ? holder(step, barrier->region) : block,
                          thread_of(step->warp, lane),
                          step_place(step),
                          !barrier};
    PUSH(copies_of(block)->all, copy);
}

static void on_async(const struct step *step, struct mbarrier *barrier)
{
    const struct instruction *in = step->instruction;
    if (in->opcode == OP_PROXY_FENCE) {
        ++*fences_of(step);
    } else if (in->opcode == OP_MBARRIER_WAIT) {
        witness(step->warp, step->enabled, sequence_of(step, 0, barrier),
                barrier->phase);
    } else if (in->opcode == OP_BULK) {
        begin_copy(step, __builtin_ctz(step->enabled), barrier);
    } else {
        FOR_EACH_LANE (lane, step->enabled) {
            struct sequence *groups = sequence_of(step, lane, NULL);
            if (in->opcode == OP_BULK_COMMIT)
                groups->committed++;
            else
                witness(step->warp, 1u << lane, groups,
                        groups->committed -
                            (int64_t)read_lane(step->frame, in->sources, lane));
        }
    }
}

static bool is_awaited(const struct copy *copy)
{
    return copy->number < copy->sequence->ends.count;
}

static const char *cure_for(const struct copy *copy, bool refills)
{
    if (copy->stores && is_awaited(copy))
        return "only the thread that starts a bulk store can wait for it; put "
               "__syncthreads() after its wait";
    if (copy->stores)
        return copy->number < copy->sequence->committed
                   ? "wait for the store's group first, with "
                     "cp.async.bulk.wait_group.read and a small enough number"
                   : "commit the store with cp.async.bulk.commit_group, and "
                     "then wait with cp.async.bulk.wait_group.read";
    return refills ? "refill a stage only after its readers have waited for "
                     "it, and said that they have finished"
                   : "first wait at the copy's mbarrier, with this phase's "
                     "parity; the phase must expect all its copies' bytes";
}

/* Gives "thread ... reads tile[0]" through `deed`. */
static struct finding *begin_report(const struct access *access, unsigned lane,
                                    enum severity severity, struct place other,
                                    const char **deed)
{
    const struct step *step = access->step;
    struct finding *finding = new_finding(
        launch_of(step),
        (struct identity){FINDING_RACE, severity, step_place(step), other,
                          (uintptr_t)access->region[lane]->variable});
    if (!finding)
        return NULL;
    struct array array = array_at(launch_of(step), access->region[lane],
                                  access->address[lane], access->size);
    *deed = phrase(finding, "%s %s %s", doer_name(finding, step, lane),
                   access_verb(access->mode),
                   element_name(finding, &array, access->address[lane]));
    return finding;
}

static void report_early(const struct access *access, unsigned lane,
                         const struct copy *copy)
{
    const char *deed;
    struct finding *finding =
        begin_report(access, lane, SEVERITY_ERROR, copy->place, &deed);
    if (!finding)
        return;
    const struct step *step = access->step;
    bool refills =
        step->instruction->opcode == OP_BULK && access->mode != ACCESS_READ;
    describe(finding, "%s, which %s bulk copy may still be %s", deed,
             step->instruction->opcode == OP_BULK ? "an earlier" : "a",
             copy->stores ? "reading" : "filling");
    add_note(finding, copy->place, "%s started that copy",
             thread_name(finding, copy->block, copy->thread));
    advise(finding, "%s", cure_for(copy, refills));
}

static void report_unfenced(const struct access *access, unsigned lane,
                            const struct chunk *chunk)
{
    const struct program *program = launch_of(access->step)->program;
    struct place write = program->instructions.items[chunk->writer]->place;
    const char *deed;
    bool reads = access->mode == ACCESS_READ;
    /* Where two writes meet, only their order is in doubt. */
    struct finding *finding = begin_report(
        access, lane, reads ? SEVERITY_ERROR : SEVERITY_WARNING, write, &deed);
    if (!finding)
        return;
    describe(finding, "%s, which a thread wrote with no proxy fence between",
             deed);
    add_note(finding, write, "the write");
    advise(finding,
           "a barrier alone does not %s a %s; let each "
           "writer run fence.proxy.async before it",
           reads ? "show ordinary writes to" : "put ordinary writes before",
           access->step->instruction->opcode == OP_BULK ? "bulk copy"
                                                        : "wgmma");
}

/* The one that is under way, and of a multicast the one for this block. */
static const struct copy *current_copy(const struct access *access,
                                       unsigned lane)
{
    const struct block *block = access->step->warp->block;
    const struct copies *copies = copies_of(block);
    size_t last = copies->all.count - 1;
    for (size_t i = 0; i <= last && i < block->cluster->size; i++)
        if (access->step->instruction->async->multicasts &&
            copies->all.items[last - i]->target ==
                holder(access->step, access->region[lane]))
            return copies->all.items[last - i];
    return copies->all.items[last];
}

static void use_chunk(const struct access *access, unsigned lane,
                      struct chunk *chunk)
{
    const struct step *step = access->step;
    bool reads = access->mode == ACCESS_READ;
    const struct copy *before = chunk->copy, *now = NULL;
    if (step->instruction->opcode == OP_BULK)
        now = current_copy(access, lane);
    bool only_read = before && reads && before->stores;
    if (before && before != now && !only_read &&
        !knows_of_end(step->warp, lane, before))
        report_early(access, lane, before);
    bool multiplies =
        step->instruction->opcode == OP_WGMMA && !chunk->by_cp_async;
    if ((now || (multiplies && reads)) &&
        chunk->unfenced == *fences_of(step) + 1)
        report_unfenced(access, lane, chunk);
    if (now && (now->stores || access->mode == ACCESS_WRITE))
        *chunk = (struct chunk){.copy = now};
    else if (!now && !reads)
        *chunk = (struct chunk){before, *fences_of(step) + 1,
                                placed_instruction(step)->number,
                                step->instruction->opcode == OP_COPY};
}

static void on_access(const struct access *access)
{
    if (access->space != SPACE_SHARED) {
        waive_reads(access, SLOT_BULK_COPIES);
        return;
    }
    if (is_mbarrier(access->step->instruction) ||
        !worth_checking(access->step->warp->block))
        return;
    FOR_EACH_LANE (lane, access->lanes) {
        struct region *region = access->region[lane];
        void **slot = &region->notes.slot[SLOT_BULK_COPIES];
        if (!*slot)
            *slot = NEW(struct chunk, region->size / CHUNK + 2);
        size_t index = access->address[lane] / CHUNK - region->base / CHUNK;
        use_chunk(access, lane, (struct chunk *)*slot + index);
    }
}

static void on_block_begin(struct block *block)
{
    block->notes.slot[SLOT_BULK_COPIES] = allocate(
        sizeof(struct copies) + block->thread_count * sizeof(void *), 1);
}

static void report_unfinished(const struct copy *copy)
{
    struct finding *finding = new_finding(
        copy->block->launch,
        (struct identity){FINDING_RACE, SEVERITY_ERROR, copy->place, {0}, 0});
    if (!finding)
        return;
    describe(finding,
             "%s starts a bulk copy, but the block ends while that may still "
             "be %s its shared memory",
             thread_name(finding, copy->block, copy->thread),
             copy->stores ? "reading" : "filling");
    advise(finding, "%s",
           copy->stores ? cure_for(copy, false)
                        : "wait for every copy, and start none past the last "
                          "tile");
}

static void end_copies(const struct block *block)
{
    const struct copies *copies = copies_of(block);
    FOR_EACH (copy, copies->all) {
        const struct launch *launch = block->launch;
        if (!is_awaited(*copy) && worth_checking(block) && !launch->abandoned &&
            !launch->sim->findings->error_found)
            report_unfinished(*copy);
        free(*copy);
    }
    free(copies->all.items);
}

static void on_block_end(struct block *block)
{
    for (unsigned i = 0; block->rank == 0 && i < block->cluster->size; i++)
        end_copies(block->cluster->blocks[i]);
    FOR_EACH (each, copies_of(block)->sequences) {
        FOR_EACH (end, (*each)->ends)
            free(end->items);
        free((*each)->ends.items);
        free(*each);
    }
    free(copies_of(block)->sequences.items);
}

static void on_launch_begin(const struct launch *launch)
{
    struct observer *self = observer_in(launch, SLOT_BULK_COPIES);
    bool wanted = launch->program->traits.copies_in_bulk ||
                  launch->program->traits.has_warpgroups;
    self->block_begin = wanted ? on_block_begin : NULL;
    self->block_end = wanted ? on_block_end : NULL;
    self->before_access = wanted ? on_access : NULL;
    self->async = wanted ? on_async : NULL;
}

const struct observer bulk_copies_check = {.launch_begin = on_launch_begin};
