/* Plays fuzzed cases, for as long as the answer gives reason to. The appendix
   "The harness" says how they are made. */
#include "judge.h"

/* Effort is counted in warp instructions and not by the clock, so that a file
   always gets the same verdict. Starting a case, or a process for host code,
   takes about as long as these. */
enum { CASE_EFFORT = 30000, PROCESS_EFFORT = 600000 };
enum { LEAST_EFFORT = 600000, MOST_EFFORT = 16000000 };

struct search {
    struct answer *answer;
    unsigned seed;
    struct coverage *coverage;
    struct attempt *last;
    long long effort;
};

static bool passes(struct search *search, unsigned number)
{
    struct answer *answer = search->answer;
    *search->last = judge_case(answer, number, search->seed);
    if (answer->complaint || fails(answer, search->last))
        return false;
    add_coverage(search->coverage, answer, search->last);
    search->effort +=
        takes_host_code(&answer->driver) ? PROCESS_EFFORT : CASE_EFFORT;
    FOR_EACH_JSON (launch, search->last->plain_launches)
        search->effort += number_at(launch, "warp_instructions");
    return true;
}

/* The two cases of a pair differ only in their values. */
static bool passes_patterns(struct search search)
{
    bool follows_data = false;
    for (unsigned i = 0; i < PATTERNED_CASES; i += 2) {
        bool has_reason = follows_data || describe_untested(search.coverage);
        if (search.effort >= (has_reason ? MOST_EFFORT : LEAST_EFFORT))
            break;
        if (!passes(&search, FIRST_FUZZED_CASE + i))
            return false;
        long long lanes = total_of(search.last, "active_lanes");
        if (!passes(&search, FIRST_FUZZED_CASE + i + 1))
            return false;
        follows_data |= lanes != total_of(search.last, "active_lanes");
    }
    return true;
}

/* The branches of host code are not seen, so it always gives some reason. */
static bool passes_sizes(struct search search)
{
    for (unsigned i = PATTERNED_CASES; i < FUZZED_CASES; i++) {
        bool has_reason = chooses_by_case(search.coverage) ||
                          describe_untested(search.coverage) ||
                          takes_host_code(&search.answer->driver);
        if (!has_reason || search.effort >= MOST_EFFORT)
            break;
        if (!passes(&search, FIRST_FUZZED_CASE + i))
            return false;
    }
    return true;
}

struct attempt *fuzz(struct answer *answer, unsigned seed,
                     struct coverage *coverage)
{
    struct search search = {answer, seed, coverage, NEW(struct attempt, 1), 0};
    return passes_patterns(search) && passes_sizes(search) ? NULL : search.last;
}
