/* How the judge talks to the driver, the one process that plays an answer's
   cases. It sends a `struct play` down a socket. The driver adds records to a
   file in memory, and then either answers with a byte or, if the case left
   anything behind, exits. A kernel can reach neither, so nothing that it prints
   can pass for a result.

   A record is a key, a space, JSON and a zero. "case" comes first and "results"
   at the end, and gpusim's come between and after. Each array's elements follow
   "results" in binary. */
#ifndef PUZZLE_PROTOCOL_H
#define PUZZLE_PROTOCOL_H

#include <stdbool.h>
#include <stdint.h>

/* As the harness numbers them. */
enum { FIRST_FUZZED_CASE = 1001, PATTERNED_CASES = 400, FUZZED_CASES = 800 };

struct play {
    unsigned number; /* of the case, from 1 */
    unsigned seed;   /* of its random sizes and values */
    uint64_t order;  /* gpusim's --seed; 0 runs blocks and warps in order */
    bool trace;
    bool garble_shared;
    bool survives_faults;
    bool optimised; /* runs what compile_optimised made */
    bool brief;     /* gives up early on a loop, to keep a hang's trace small */
};

struct result_cell {
    double actual, expected;
    bool written, right;
};

#endif
