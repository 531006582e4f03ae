/* An answer passes once through four stages: it is compiled (answer/), run on
   every case (run/), held to the budget (budget/), and explained (here). */
#ifndef PUZZLE_JUDGE_H
#define PUZZLE_JUDGE_H

#include "../budget/budget.h"
#include "fault.h"

enum mark { NOT_JUDGED, PASS, FAIL };

typedef LIST(struct attempt) attempt_list;

struct verdict {
    bool solved;
    enum mark values, safety, budget;
    struct fault fault;     /* the most useful one, unless solved */
    unsigned case_at_fault; /* its number, or 0 */
    attempt_list attempts;
    unsigned case_count;
    bool counted; /* every case ran to its end, and did something */
    struct usage usage;
    const char *rates;     /* of the first case that limits any, or NULL */
    const char *roofline;  /* of the largest such case, or NULL */
    const char *resources; /* of a case that limits them, or NULL */
    const char *untested;  /* of a solved puzzle, or NULL */
    const char *timeline;  /* of a case with a pipeline, in lines, or NULL */
};

/* coverage.c */

/* Which ways the answer's branches have gone. It starts as zero. */
struct coverage {
    json_t *lines; /* the flags of each branch, by its line and kernel */
};

void add_coverage(struct coverage *coverage, const struct answer *answer,
                  const struct attempt *attempt);
/* Whether a branch has gone both ways, but never both in one case. */
bool chooses_by_case(const struct coverage *coverage);
/* Names the lines with a branch that has gone only one way, or gives NULL. */
const char *describe_untested(const struct coverage *coverage);

/* fuzz.c: the first fuzzed case that the answer fails, or NULL. */
struct attempt *fuzz(struct answer *answer, unsigned seed,
                     struct coverage *coverage);

/* cases.c */

/* Plays a case as often as its budget needs, and gives the run that counts. */
struct attempt judge_case(struct answer *answer, unsigned number,
                          unsigned seed);
bool fails(const struct answer *answer, const struct attempt *attempt);
/* The small cases and then, if none fails, the large ones until one does. If
   none does, fuzzed cases follow, of which only a failure is kept. */
attempt_list judge_cases(struct answer *answer, unsigned seed,
                         struct coverage *coverage);
/* The first of those to fail, or else the first. */
struct attempt first_to_fail(struct answer *answer, unsigned seed);

/* judge.c: compiles the answer first. */
struct verdict judge(struct answer *answer, unsigned seed);

/* score.c: from 0 to 100, which is for a solved puzzle alone. */
int score_of(const struct answer *answer, const struct verdict *verdict);

#endif
