/* What a program's instructions do, which tells a check whether to watch it. */
#ifndef GPUSIM_TRAITS_H
#define GPUSIM_TRAITS_H

#include "../ptx/matrix.h"

enum format { FORMAT_HALF = 1, FORMAT_BFLOAT = 2, FORMAT_FLOAT = 4 };

struct traits {
    unsigned formats; /* that it computes in; a double counts as a float */
    bool copies_asynchronously, copies_in_bulk, copies_boxes;
    bool has_warpgroups;
    bool syncs_grid;
    bool uses_clusters; /* their barrier or their special registers */
    bool maps_ranks;    /* makes addresses in other blocks' shared memory */
    bool releases; /* has a fence, or the like, that reaches other blocks */
    bool claims;   /* has an atomic that reaches them, and is no mere count */
    bool allocates;
    bool has_locals;      /* in memory, and of the programmer's own */
    bool tests_alignment; /* looks at the low bits of what may be an address */
};

struct program;
struct traits traits_of(const struct program *program);

#endif
