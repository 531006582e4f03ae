/* Traces the pointer of an access back to the local variable that it was taken
   from, through sums, moves and calls. One kept in memory is lost. */
#ifndef GPUSIM_POINTERS_H
#define GPUSIM_POINTERS_H

#include "checks.h"

struct target {
    const struct frame *frame;     /* NULL if the pointer is lost */
    const struct ptx_local *array; /* NULL unless -G names an array */
};

struct target target_of(const struct step *step);

/* The instruction of the caller that stored the parameter, or NULL. */
const struct instruction *passer_of(const struct frame *frame, size_t offset);

/* Where a number lost its high bits, and how many it kept. */
struct wrap {
    const struct instruction *at;
    unsigned bits;
};

/* The wrap, if any, without which the address would have been a good one. */
struct wrap find_wrap(const struct fault *fault);

/* Whether an integer read from memory went into the lane's address. */
bool index_was_loaded(const struct step *step, unsigned lane);

#endif
