/* What orders two accesses within a launch: one thread's own order, a barrier,
   __syncwarp, or a fence followed by a flag that the other thread has read. */
#ifndef GPUSIM_ORDER_H
#define GPUSIM_ORDER_H

#include "../executor/device.h"

/* When something was done, as far as ordering can tell. */
struct moment {
    uint32_t block; /* its number */
    uint32_t phase; /* barriers that the block had passed */
    uint32_t clock; /* fences and __syncwarps that the warp had passed */
    uint32_t warp;
};

struct warp_order {
    uint32_t clock;
    uint32_t all_synced, last_synced; /* the clock at __syncwarps */
    /* After a __syncwarp of some lanes: [a][b] is the clock up to which lane a
       knows of what lane b did. */
    uint32_t (*synced)[WARP_SIZE];
};

/* Flags that share an entry only seem to order more. */
enum { FLAG_BITS = 14 };

/* Times of fences: the thread's last, the latest that a flag has told it of,
   and the latest that it knew of at a fence or barrier of its own. */
struct thread_order {
    uint32_t fenced, seen, acquired;
};

typedef LIST(struct fence) fence_list;

struct launch_order {
    const struct launch *share;
    LIST(fence_list) fences; /* by block */
    uint32_t *flags;         /* made at the first fence */
    uint32_t now;
};

struct block_order {
    struct launch_order *launch;
    uint32_t number, phase;
    struct warp_order warps[MAX_BLOCK_THREADS / WARP_SIZE];
    struct thread_order *threads; /* made at the first fence or flag */
    struct thread_order arrivals[BARRIER_COUNT];
    /* The latest that any thread has acquired with the scope of the device,
       and that a counter's ticket has told of. */
    uint32_t acquired, ticket;
    /* In rank 0's: the latest fence behind the cluster's barrier, by parity. */
    uint32_t cluster_fenced[2];
};

enum distance { ORDERED, OTHER_LANE, OTHER_WARP, OTHER_BLOCK };

void order_end_launch(struct launch_order *order);
void order_end_block(struct block_order *order);
void order_barrier(struct block_order *order);
/* For a barrier of some warps: each arrives, and those that wait then leave. */
void order_arrival(struct block_order *order, const struct step *step);
void order_departure(struct block_order *order, const struct step *step);
/* `first` is the order of the block of rank 0. */
void order_cluster_barrier(struct block_order *order, struct block_order *first,
                           const struct step *step);
void order_syncwarp(struct block_order *order, const struct meeting *meeting);
/* A shuffle or a vote passes on what a lane has learnt from a flag. */
void order_shuffle(struct block_order *order, const struct meeting *meeting);
void order_fence(struct block_order *order, const struct step *step);

/* For an atomic or volatile access, which may set a flag, or read one if its
   result is used. */
void order_flag(struct block_order *order, const struct access *access,
                bool is_used);

/* Whether a thread that knows of the fences up to a time knows of an access. */
bool is_published(const struct block_order *order, uint32_t time,
                  const struct moment *then, unsigned lane_then);

/* Whether the thread has followed the flag that orders them with a fence. */
bool is_acquired(const struct block_order *order, unsigned thread,
                 const struct moment *then, unsigned lane_then);

/* Whether one access came after more __threadfences than the other, or a write
   was followed by one. */
bool has_threadfence_between(const struct block_order *order,
                             struct moment then, struct moment now,
                             bool then_wrote);

/* Whether the thread knows of any of a block's fences. */
bool has_heard_from(const struct block_order *order, unsigned thread,
                    uint64_t block);

static inline bool shares_cluster(const struct block_order *order,
                                  uint32_t block)
{
    const struct launch *launch = order->launch->share;
    return cluster_number(launch, block) ==
           cluster_number(launch, order->number);
}

static inline struct moment moment_of(const struct block_order *order,
                                      unsigned warp)
{
    return (struct moment){order->number, order->phase,
                           order->warps[warp].clock, warp};
}

static inline enum distance
distance_without_flags(const struct block_order *order, unsigned warp,
                       unsigned lane, const struct moment *then,
                       unsigned lane_then)
{
    enum distance distance = OTHER_BLOCK;
    if (then->block == order->number) {
        if (then->phase < order->phase)
            return ORDERED;
        distance = then->warp == warp ? OTHER_LANE : OTHER_WARP;
    }
    const struct warp_order *own = &order->warps[warp];
    if (distance == OTHER_LANE &&
        (lane == lane_then || then->clock < own->all_synced ||
         (own->synced && then->clock < own->synced[lane][lane_then])))
        return ORDERED;
    return distance;
}

/* How far from a thread an earlier access was, unless it is ordered before. */
static inline enum distance distance_to(const struct block_order *order,
                                        unsigned warp, unsigned lane,
                                        const struct moment *then,
                                        unsigned lane_then)
{
    enum distance distance =
        distance_without_flags(order, warp, lane, then, lane_then);
    if (distance != ORDERED && order->threads &&
        is_published(order, order->threads[warp * WARP_SIZE + lane].seen, then,
                     lane_then))
        return ORDERED;
    return distance;
}

#endif
