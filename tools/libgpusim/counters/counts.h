/* What is counted in a launch. docs/counters.md gives the rules. */
#ifndef GPUSIM_COUNTS_H
#define GPUSIM_COUNTS_H

#include "../executor/device.h"

#include <stdio.h>

enum { SPACE_COUNT = SPACE_PARAMETER + 1, MODE_COUNT = ACCESS_ATOMIC + 1 };

/* Requests of one mode to one space. */
struct traffic {
    uint64_t requests, bytes;
    uint64_t sectors;               /* global memory only */
    uint64_t wavefronts, conflicts; /* shared memory only */
};

/* What is counted for each thread, so that a budget can limit it. */
enum work {
    WORK_GLOBAL_READS,
    WORK_GLOBAL_WRITES,
    WORK_SHARED_READS,
    WORK_SHARED_WRITES,
    WORK_DSMEM_READS, /* those of the shared that are in another block */
    WORK_DSMEM_WRITES,
    WORK_ATOMICS,
    WORK_FLOPS,
    WORK_ADDITIONS,
    WORK_COUNT,
};

/* For one source line, or for all of them. */
struct counts {
    struct place place;
    struct traffic traffic[SPACE_COUNT][MODE_COUNT];
    uint64_t work[WORK_COUNT];
    uint64_t instructions, own_instructions, active_lanes;
    uint64_t matrix_instructions, matrix_flops, matrix_loads, matrix_stores;
    uint64_t wgmma_flops; /* a part of matrix_flops */
    uint64_t branches, divergent_branches, barriers;
    uint64_t bytes_in_flight;
    uint64_t bulk_copies[2], bulk_bytes[2]; /* loads, and then stores */
};

/* The most that any thread did, and the first thread to do that much. */
struct record {
    uint64_t count, block;
    unsigned thread;
};

enum { SECTOR_BYTES = 32 };

/* A bit for each sector of one region. */
struct sector_map {
    uint64_t base;
    size_t words;
    uint64_t *bits;
};
typedef LIST(struct sector_map) footprint;

struct json_t;

/* Global memory that is not the running device's own. */
struct remote_bytes {
    uint64_t host, read[MAX_DEVICES], written[MAX_DEVICES];
};

enum { FELL_THROUGH = 1, JUMPED = 2 };

struct launch_counts {
    const struct launch *launch;
    uint8_t *outcomes; /* those two flags, by the number of the instruction */
    struct counts total;
    LIST(struct counts *) lines; /* by file and line, once the launch ends */
    struct record most[WORK_COUNT];
    footprint touched; /* of global memory */
    struct remote_bytes remote;
};

/* traffic.c */
void add_request(struct traffic *traffic, const struct access *access);
/* An atomic's bytes are both read and written. */
uint64_t bytes_moved(const struct counts *counts, enum space space,
                     enum access_mode direction);
uint64_t global_bytes(const struct counts *counts);
void add_remote_request(struct remote_bytes *remote,
                        const struct access *access);
void merge_remote_bytes(struct remote_bytes *sum,
                        const struct remote_bytes *part);

/* footprint.c */
void add_to_footprint(footprint *touched, const struct access *access);
void merge_footprints(footprint *sum, const footprint *part);
uint64_t footprint_bytes(const footprint *touched);
void free_footprint(footprint *touched);

/* threads.c: each of `lanes` has done `amount` more. */
void begin_threads(struct block *block, int slot);
void credit_threads(const struct warp *warp, int slot, uint32_t lanes,
                    enum work work, unsigned amount);
struct flight **flight_of(const struct warp *warp, int slot);
void update_records(const struct block *block, int slot, struct record *most);
void keep_greater(struct record *most, struct record other);

/* flight.c */
uint64_t bytes_in_flight(const struct warp *warp);
void start_copies(const struct access *access);
void follow_copies(const struct step *step); /* a commit, a wait or a tie */
void land_at_mbarrier(const struct warp *warp, uint64_t barrier);
void land_at_barrier(const struct block *block);
void free_flights(const struct block *block);

/* coverage.c */
void merge_outcomes(struct launch_counts *sum,
                    const struct launch_counts *part);
/* Those of one line's branches, or NULL if it has none. */
struct json_t *outcomes_as_json(const struct launch_counts *counts,
                                struct place place);

/* tables.c */
void print_tables(FILE *out, const struct launch_counts *counts,
                  unsigned groups);

/* json.c */
void add_counts_to_report(const struct launch_counts *counts,
                          struct json_t *object);

/* Whether it reads what the source never asked for: one of the compiler's
   tables, strings or constants, or under -G the byte that stands for an empty
   object. A function's own static variables have names that begin _ZZ. */
static inline bool is_compilers_read(const struct access *access)
{
    if (access->space != SPACE_GLOBAL || access->mode != ACCESS_READ ||
        !access->lanes)
        return false;
    const struct ptx_variable *variable =
        access->region[__builtin_ctz(access->lanes)]->variable;
    if (!variable)
        return false;
    const char *name = variable->name;
    return *name == '$' || starts_with(name, "__cudart_") ||
           (strchr(name, '$') &&
            (variable->size == 1 || !starts_with(name, "_ZZ"))) ||
           (variable->size == 1 && strstr(name, "_INTERNAL_"));
}

#endif
