/* Plays fuzzed cases, for as long as the answer gives reason to. The appendix
   "The harness" says how they are made. */
#include "judge.h"

/* Effort is counted in warp instructions and not by the clock, so that a file
   always gets the same verdict. Starting a case, or a process for host code,
   takes about as long as these. */
enum { CASE_EFFORT = 30000, PROCESS_EFFORT = 600000 };
enum { USUAL_EFFORT = 600000, MOST_EFFORT = 24000000 };

struct attempt *fuzz(struct answer *answer, unsigned seed,
                     struct coverage *coverage)
{
    long long effort = 0, earlier_lanes = 0;
    bool follows_data = false;
    for (unsigned i = 0; i < FUZZED_CASES; i++) {
        bool opens_pair = i % 2 == 0;
        bool has_reason = follows_data || describe_untested(coverage);
        if (opens_pair && effort >= (has_reason ? MOST_EFFORT : USUAL_EFFORT))
            break;
        struct attempt attempt =
            judge_case(answer, FIRST_FUZZED_CASE + i, seed);
        if (answer->complaint || !is_faultless(&attempt)) {
            struct attempt *found = NEW(struct attempt, 1);
            *found = attempt;
            return found;
        }
        add_coverage(coverage, answer, &attempt);
        long long lanes = total_of(&attempt, "active_lanes");
        follows_data |= !opens_pair && lanes != earlier_lanes;
        earlier_lanes = lanes;
        effort +=
            total_of(&attempt, "warp_instructions") +
            (takes_host_code(&answer->driver) ? PROCESS_EFFORT : CASE_EFFORT);
    }
    return NULL;
}
