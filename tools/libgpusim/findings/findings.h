/* Collects findings, and folds their repeats. */
#ifndef GPUSIM_FINDINGS_H
#define GPUSIM_FINDINGS_H

#include "../executor/device.h"

enum finding_kind {
    FINDING_OUT_OF_BOUNDS,
    FINDING_MISALIGNED,
    FINDING_USE_AFTER_FREE,
    FINDING_RACE,
    FINDING_UNINITIALIZED,
    FINDING_BARRIER_DIVERGENCE,
    FINDING_WARP_MASK,
    FINDING_HOST_POINTER,
    FINDING_DEVICE_POINTER,
    FINDING_API_ERROR,
    FINDING_HANG,
    FINDING_LEAK,
    FINDING_NOT_FINITE,
    FINDING_WRONG_DEVICE,
    FINDING_READ_ONLY,
};

enum severity { SEVERITY_ERROR, SEVERITY_WARNING };

/* Findings with the same identity are repeats. The two places may be in either
   order, and `variety` tells apart findings that share a line. */
struct identity {
    enum finding_kind kind;
    enum severity severity;
    struct place place, other;
    uintptr_t variety;
};

struct finding;

/* Returns a finding to be described, or NULL after counting a repeat or giving
   up a speculation. */
struct finding *new_finding(struct launch *launch, struct identity identity);
struct finding *new_host_finding(struct gpusim *sim, struct identity identity);
void describe(struct finding *finding, const char *pattern, ...) PRINTF_LIKE(2);

/* A suspicion is a finding that is dropped unless it is confirmed. Each open
   one has a bit. */
typedef uint32_t suspicions;

struct findings {
    LIST(struct finding *) all;
    bool error_found;
    suspicions given_out, still_open;
};

void free_findings(struct findings *findings);

/* As new_finding. Sets `which` to the bit, or to 0 if it needs no confirming.
 */
struct finding *new_suspicion(struct launch *launch, struct identity identity,
                              suspicions *which);
void confirm_suspicions(const struct step *step, suspicions which);
void drop_suspicions(struct findings *findings);

/* Points to another place. The note is dropped if that place is unknown. */
void add_note(struct finding *finding, struct place place, const char *pattern,
              ...) PRINTF_LIKE(3);

/* Points to the step's wrapper_call, if any. A race's first note is its other
   access, so this comes after. */
void note_caller(struct finding *finding, const struct step *step);

/* Gives the usual cure. */
void advise(struct finding *finding, const char *pattern, ...) PRINTF_LIKE(2);

/* Where that cure suggests an atomic, gives one that does not. */
void advise_without_atomics(struct finding *finding, const char *pattern, ...)
    PRINTF_LIKE(2);

/* As advise, for a cure that ends with the value to pad with. That is 0, unless
   the suspect is seen to go into something other than a sum. */
void advise_padding(struct finding *finding, const char *cure);
void fit_padding(const struct step *step, suspicions which, const char *value,
                 bool for_good);

/* Text that lasts as long as the finding. */
const char *phrase(struct finding *finding, const char *pattern, ...)
    PRINTF_LIKE(2);

/* Gives each confirmed finding once, ahead of its delivery. */
bool preview_finding(struct findings *findings, struct gpusim_finding *told);

/* Gives the library's user what is new. */
void deliver_findings(struct gpusim *sim);

/* A graph's allocation has an address before it has memory. */
static inline bool awaits_graph(const struct region *freed)
{
    return freed->allocated_at && !freed->freed_at;
}

static inline const char *why_gone(const struct region *freed)
{
    return awaits_graph(freed) ? "no graph has allocated yet"
                               : "has been freed";
}

#define LAUNCH_ITS_GRAPH                                                       \
    "a captured cudaMallocAsync only chooses the address; the memory is "      \
    "there once the graph's launch reaches that node"

/* The line of host code, if the library's user can tell. */
static inline struct place place_of_call(const struct gpusim *sim,
                                         const struct call_site *site)
{
    return sim->host_place ? sim->host_place(site) : (struct place){0};
}

#endif
