/* Plays the queue of gpusim's report on an ideal device: one engine copies in,
   one runs kernels and one copies out, each at a byte in a unit of time. A
   peer copy is a copy out of one such device and into another. */
#ifndef PUZZLE_SCHEDULE_H
#define PUZZLE_SCHEDULE_H

#include "counts.h"

enum engine { COPY_IN, KERNELS, COPY_OUT, ENGINES, NO_ENGINE = ENGINES };

struct task {
    json_t *entry; /* of the queue */
    enum engine engine;
    long long bytes;  /* copied, or written by the kernel */
    bool pageable;    /* and so overlaps nothing */
    int device, peer; /* which differ only for a peer copy, to `peer` */
    long long start;
};

struct schedule {
    LIST(struct task) tasks;
    long long length;
};

/* Rules of order to be left out, to see what they cost. */
enum { NO_HOST = 1, NO_DEFAULT_STREAM = 2, NO_EVENTS = 4 };

/* The entries at the head of the queue that the budget does not time. */
size_t count_warm_up(const struct attempt *attempt);

/* Takes time in the square of the queue's length. */
struct schedule make_schedule(const struct attempt *attempt, unsigned ignored);

/* The time during which a kernel and a copy are both at work. */
long long time_overlapped(const struct schedule *schedule);

/* A row for each engine, on which `span` fills the width. */
char *draw_schedule(const struct schedule *schedule, long long span);

#endif
