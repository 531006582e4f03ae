/* Chooses which cases are played, and how. */
#include "judge.h"

#include <regex.h>

/* Whether it names a pointer or a reference to a type such as float4. */
static bool points_to_vectors(const char *source)
{
    regex_t regex;
    regcomp(&regex,
            "(char|short|int|long|float|double|half)[24]( const)? *[*&]",
            REG_EXTENDED | REG_NOSUB);
    bool found = regexec(&regex, source, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

/* -G may access a vector a member at a time, which needs no more alignment than
   a member does. So such an answer's optimised code is tried for that fault. */
static struct attempt try_alignment(struct answer *answer, struct attempt plain)
{
    compile_optimised(answer);
    if (answer->complaint)
        return plain;
    struct play play = plain.play;
    play.optimised = true;
    struct attempt optimised = attempt_case(answer, play);
    FOR_EACH_JSON (finding, optimised.findings)
        if (same_text(text_at(finding, "kind"), "misaligned"))
            return optimised;
    return plain;
}

/* Each case runs its blocks and warps in another shuffled order. A case states
   its budget only as it ends, so one that needs a trace is played again. Bugs
   are sought under -G, so only a faultless case is played optimised. */
struct attempt judge_case(struct answer *answer, unsigned number, unsigned seed)
{
    struct play play = {
        .number = number, .seed = seed, .order = 100ull * seed + number};
    struct attempt attempt = attempt_case(answer, play);
    if ((json_array_size(attempt.findings) > 0 || attempt.not_finite) &&
        !attempt.exhausted && !answer->curt && describe_shared_arrays(answer)) {
        dismiss_driver();
        if (answer->complaint)
            return attempt;
        attempt = attempt_case(answer, play);
    }
    if (!number_at(attempt.budget, "optimised") &&
        !takes_host_code(&answer->driver) &&
        (!is_large(&attempt, number) || attempt.in_sweep) &&
        !is_fuzzed(&attempt) && is_faultless(&attempt) &&
        points_to_vectors(answer->source))
        attempt = try_alignment(answer, attempt);
    play.trace =
        budget_needs_trace(attempt.budget) && !is_large(&attempt, number);
    play.optimised = number_at(attempt.budget, "optimised") &&
                     !takes_host_code(&answer->driver) &&
                     is_faultless(&attempt);
    if (play.optimised)
        compile_optimised(answer);
    if (play.optimised && limits_resources(&attempt))
        assemble_optimised(answer);
    json_t *plain_launches = attempt.launches;
    if ((play.trace || play.optimised) && !answer->complaint)
        attempt = attempt_case(answer, play);
    attempt.plain_launches = plain_launches;
    return attempt;
}

bool fails(const struct answer *answer, const struct attempt *attempt)
{
    return !is_faultless(attempt) || find_breach(answer, attempt).what;
}

/* After a hang, more cases would only take more time. */
static bool is_over(const struct answer *answer, attempt_list attempts)
{
    return answer->complaint || attempts.items[attempts.count - 1].exhausted;
}

attempt_list judge_cases(struct answer *answer, unsigned seed,
                         struct coverage *coverage)
{
    attempt_list attempts = {0};
    struct attempt first = judge_case(answer, 1, seed);
    PUSH(attempts, first);
    bool failed = fails(answer, &first);
    for (int large = false; large <= true; large++) {
        for (unsigned number = 2; number <= first.case_count; number++) {
            if (is_over(answer, attempts) ||
                (failed && (large || answer->curt)))
                return attempts;
            if (is_large(&first, number) != large)
                continue;
            struct attempt attempt = judge_case(answer, number, seed);
            failed = failed || fails(answer, &attempt);
            PUSH(attempts, attempt);
        }
    }
    if (failed || answer->complaint)
        return attempts;
    FOR_EACH (attempt, attempts)
        add_coverage(coverage, answer, attempt);
    struct attempt *found = first.fuzzes ? fuzz(answer, seed, coverage) : NULL;
    if (found)
        PUSH(attempts, *found);
    return attempts;
}

struct attempt first_to_fail(struct answer *answer, unsigned seed)
{
    attempt_list attempts = judge_cases(answer, seed, &(struct coverage){0});
    FOR_EACH (attempt, attempts)
        if (fails(answer, attempt))
            return *attempt;
    return attempts.items[0];
}
