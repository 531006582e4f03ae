/* Runs an answer on one case of its puzzle, on gpusim.

       struct answer answer = load_answer(find_puzzle(name), path, path, false);
       compile_answer(&answer);
       if (!answer.complaint) {
           struct play play = {.number = 1, .seed = BOOK_SEED, .trace = true};
           struct attempt attempt = attempt_case(&answer, play);
       }

   In gpusim's JSON the answer's file is CLEAN_COPY; see as_user_sees. */
#ifndef PUZZLE_ATTEMPT_H
#define PUZZLE_ATTEMPT_H

#include "driving.h"

#include <jansson.h>

/* The seed of the stand-alone programs, and so of all that the book prints. */
enum { BOOK_SEED = 1 };

struct array {
    const char *name;
    int rows, cols;
    bool is_output;
    struct result_cell *cells; /* an input's values are in `actual` */
};

struct attempt {
    struct play play;
    unsigned case_count;
    json_t *large;    /* for each of them, whether it is */
    const char *size; /* "n = 4", or "rows = 2, cols = 3" */
    bool is_random, in_sweep;
    bool fuzzes; /* whether the puzzle has fuzzed cases */

    /* Why the case did not reach its end, or NULL. If it did not, there are
       no arrays and no budget, but there may be findings and a trace. */
    const char *stopped;
    bool exhausted; /* it hung, or passed a limit */
    LIST(struct array) arrays;
    json_t *budget; /* with the keys of the harness's struct budget */

    json_t *findings;   /* as in gpusim's report, but for the next */
    json_t *not_finite; /* where a NaN or an infinity was born, or NULL */
    json_t *launches;   /* from the report: the answer's, with their counts */
    json_t *plain_launches; /* the same under -G, even if these are not */
    json_t *queue; /* from the report: all work, and what each waits for */
    json_t *graph_calls; /* that made, updated or launched an executable one */
    json_t *trace;       /* the whole of gpusim's trace, or NULL */
    json_t *other_trace; /* of other random inputs, if the budget needs it */
    bool ignores_shared; /* it is just as right if that memory is garbled */
    const char *printed;
};

struct attempt attempt_case(const struct answer *answer, struct play play);

/* "case 2 (n = 7)" */
char *case_name(const struct attempt *attempt);

static inline bool is_large(const struct attempt *attempt, unsigned number)
{
    return json_is_true(json_array_get(attempt->large, number - 1)) ||
           number >= FIRST_FUZZED_CASE + PATTERNED_CASES;
}

static inline bool is_fuzzed(const struct attempt *attempt)
{
    return attempt->fuzzes && attempt->play.number >= FIRST_FUZZED_CASE &&
           attempt->play.number < FIRST_FUZZED_CASE + FUZZED_CASES;
}

/* cells.c */
int length_of(const struct array *array);
size_t wrong_in(const struct array *array);
size_t count_wrong_cells(const struct attempt *attempt);
/* It ran to its end, with right values and no finding. */
bool is_faultless(const struct attempt *attempt);
bool wrote_anything(const struct attempt *attempt);

/* Whether a launch, in the report or the trace, is the answer's own. */
bool is_answers_launch(const struct answer *answer, json_t *launch);

static inline long long number_at(json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static inline const char *text_at(json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key)) ?: "";
}

/* Declares `item` as each element of a JSON array in turn. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH_JSON(item, array)                                             \
    for (size_t item##_index = 0, item##_on = 1; item##_on; item##_on = 0)     \
        for (json_t * item; (item = json_array_get(array, item##_index++));)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
