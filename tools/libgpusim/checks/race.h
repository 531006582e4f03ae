/* What the files of the race check share. */
#ifndef GPUSIM_RACE_H
#define GPUSIM_RACE_H

#include "checks.h"
#include "fates.h"
#include "history.h"

#include <stdatomic.h>

/* Parts of a shared array, a bit for each, since the block's last barrier. */
struct array_use {
    uint64_t written, read_unchecked;
    bool has_owners;
};

enum { MAX_ACCESS_SIZE = 32, INTEREST_BITS = 12 };

/* A thread's dealings with locks, which go by a hash of their address. */
struct holder {
    uint32_t lock;
    uint32_t polled; /* what its last signal waited on */
    enum strength fence;
};

/* What a block last did with a word's value. */
enum interest { IGNORED, TESTED_BY_ATOMIC, POLLED };

struct waits {
    struct holder holders[MAX_BLOCK_THREADS];
    uint8_t interest[1 << INTEREST_BITS]; /* by a hash of the address */
};

struct block_state {
    struct block_order order;
    struct history shared;
    const struct instruction *last_barrier; /* as placed, or NULL */
    bool uses_flags;
    struct waits *waits;            /* made at the first */
    struct remote_use *remote_uses; /* of its memory, by rank and warp */
    struct array_use arrays[];
};

/* One warp's access, as it is checked lane by lane. */
struct visit {
    const struct access *access;
    struct history *history;
    const struct block_order *order;
    struct event event;
    mark own; /* of lane 0 */
    unsigned lane;
    bool reported;         /* for this lane */
    bool is_read_only;     /* as __ldg is: no earlier write is safe */
    bool needs_acquire;    /* a plain read, in a block that has seen flags */
    uint32_t blind_takers; /* lanes that take a lock by a mere store */
};

enum race {
    NO_RACE,
    RACE_CERTAIN,
    RACE_LIKELY, /* the result is left to chance, which may be meant */
    RACE_SAME_VALUE,
    RACE_NARROW_SCOPE,
    RACE_CLUSTER_SCOPE,
    RACE_READ_ONLY,
    RACE_UNFENCED_READ,
    RACE_UNFENCED_LOCK,
    RACE_FALSE_LOCK,
};

static inline bool overwrites(const struct event *event)
{
    return event->role == ROLE_STORE || event->role == ROLE_FILL;
}

static inline struct block_state *state_of(const struct block *block)
{
    return block->notes.slot[SLOT_RACES];
}

/* What some block has done to a shared array between two barriers, each of
   which costs a speculation one of its shortcuts. */
enum habit {
    HABIT_PARTED = 1 << 0,    /* read it and then written it */
    HABIT_MIXED = 1 << 1,     /* done so in the same part */
    HABIT_CONTESTED = 1 << 2, /* not used it simply */
};

/* Global memory has the habit that follows those of the arrays. */
static inline atomic_uchar *habits_of(const struct launch *launch)
{
    return observer_in(launch, SLOT_RACES)->state;
}

static inline enum distance distance_of(const struct visit *visit, mark which)
{
    const struct event *event = event_of(visit->history, which);
    if (!event)
        return ORDERED;
    return distance_to(visit->order, visit->event.moment.warp, visit->lane,
                       &event->moment, which & MARK_LANE);
}

static inline const struct instruction *
instruction_of(const struct visit *visit, const struct event *event)
{
    const struct launch *launch = visit->access->step->warp->block->launch;
    return launch->program->instructions.items[event->placed];
}

static inline enum access_mode effect_of(const struct event *event)
{
    return overwrites(event) ? ACCESS_WRITE : event->mode;
}

static inline bool accumulates(const struct event *event)
{
    return event->role == ROLE_COUNTER || event->role == ROLE_EXTREME;
}

/* race_clusters.c */
void note_remote_use(const struct visit *visit);
void check_remote_uses(const struct block *holder);

/* race_lanes.c */
void check_lanes(struct visit *visit, uint32_t lanes);

struct cure {
    const char *text;
    const char *without_atomics; /* NULL unless the text suggests one */
};

/* race_loops.c: whether another lane has the visiting lane's address. */
bool shares_address(const struct visit *visit);
/* The rest are for a read and a write by one block. */
/* Whether the write is above the last barrier, and the read below it. */
bool is_reuse(const struct visit *visit, const struct event *earlier);
const char *cure_for_reuse(const struct visit *visit,
                           const struct event *earlier);
/* Has no text if a barrier can simply go between the two. */
struct cure cure_in_one_line(const struct visit *visit,
                             const struct event *earlier,
                             enum distance distance);

/* race_report.c: `which` is the earlier access. Does nothing for NO_RACE. */
void report_race(struct visit *visit, mark which, enum race race);

/* race_signals.c */
/* For an access that is not plain. Returns whether its result is used. */
bool assign_role(struct visit *visit, struct block_state *state,
                 struct fates *fates);
/* For two accesses that nothing orders. Their values are left out. */
enum race judge_unordered(const struct visit *visit, const struct event *then);
void note_lock(struct visit *visit, struct block_state *state);
void fence_locks(struct block_state *state, const struct step *step);
/* For a write that this run has put in order after another. */
enum race judge_lock(const struct visit *visit, mark write);

/* race_owners.c: takes note of an access to a shared array. */
bool is_used_simply(const struct access *access, struct array_use *use);
/* Likewise of one to global memory, by a block that is independent. */
bool moves_onward(const struct access *access);

/* race_shortcuts.c */
/* Whether a speculation lets the access go by without a check or a record. */
bool can_pass_over(const struct access *access, struct block_state *state);
/* The lanes that remain to be checked one by one. */
uint32_t check_together(const struct visit *visit);

#endif
