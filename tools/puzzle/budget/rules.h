/* The parts of a budget that have a file of their own. */
#ifndef PUZZLE_RULES_H
#define PUZZLE_RULES_H

#include "counts.h"

struct breach {
    const char *what;   /* NULL if the budget was met */
    const char *advice; /* may be NULL */
    int line;           /* of the answer, or 0 */
};

/* rates.c */

struct breach find_bad_rate(const struct answer *answer,
                            const struct attempt *attempt);
/* A sentence that gives each rate of the case, or NULL if it has none. */
char *describe_rates(const struct attempt *attempt);

/* resources.c: registers, stack and shared memory, as ptxas counts them. */

bool limits_resources(const struct attempt *attempt);
struct breach find_bad_resources(const struct answer *answer,
                                 const struct attempt *attempt);
/* A sentence, or NULL if the case has no such budget. */
char *describe_resources(const struct answer *answer,
                         const struct attempt *attempt);

/* pipeline.c: the order of copies and kernels. */

struct breach find_bad_pipeline(const struct answer *answer,
                                const struct attempt *attempt);
/* A heading and a picture, or NULL if the case has no such budget. */
char *describe_pipeline(const struct attempt *attempt);

/* graphs.c and exchange.c: graphs, and several devices. A description ends its
   last line, and is NULL if the case has no such budget. */

struct breach find_bad_graphs(const struct answer *answer,
                              const struct attempt *attempt);
char *describe_graphs(const struct attempt *attempt);
struct breach find_bad_exchange(const struct answer *answer,
                                const struct attempt *attempt);
char *describe_exchange(const struct attempt *attempt);

/* accesses.c: the parts of a budget that only a trace can tell. */

struct breach find_stray_access(const struct answer *answer,
                                const struct attempt *attempt);
struct breach find_bypass_of_shared(const struct answer *answer,
                                    const struct attempt *attempt);
struct breach find_second_touch(const struct answer *answer,
                                const struct attempt *attempt);
struct breach find_repeated_update(const struct answer *answer,
                                   const struct attempt *attempt);
/* Those that write global memory. */
long long count_working_threads(const struct answer *answer,
                                const struct attempt *attempt);
char *thread_name(json_t *thread, json_t *block);

/* derived.c: counts that are worked out from the report or the trace. */

/* NULL if there is none of that name. */
json_t *derived_count(const struct answer *answer,
                      const struct attempt *attempt, const char *name);
bool limits_need_trace(json_t *budget);
struct breach find_no_handover(const struct answer *answer,
                               const struct attempt *attempt);

/* flags.c: tickets, and the order of flags, fences and data. */

struct breach find_bad_signal(const struct answer *answer,
                              const struct attempt *attempt);

#endif
