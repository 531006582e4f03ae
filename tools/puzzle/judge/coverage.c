/* Branch coverage of the answer's own file, over all the cases played. */
#include "judge.h"

#include <stdlib.h>

/* The first three are as in the report's `branch_outcomes`. */
enum { FELL_THROUGH = 1, JUMPED = 2, BOTH = 3, IN_ONE_CASE = 4 };

enum { MOST_NAMED = 6 };

/* The compiler makes branches of its own, as in the loop that clears an array.
 */
static bool has_condition(const struct answer *answer, json_t *line)
{
    static const char *const signs[] = {"if",  "for", "while", "case", "?",
                                        "&&",  "||",  "==",    "!=",   " < ",
                                        " > ", "<=",  ">="};
    const char *text =
        line_of(answer->source, (int)number_at(line, "line")) ?: "";
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(text, signs[i]))
            return true;
    return false;
}

/* Adds the outcomes of one line's branches to those under that key. */
static void merge(json_t *lines, const char *key, json_t *outcomes)
{
    if (!json_object_get(lines, key))
        json_object_set_new(lines, key, json_deep_copy(outcomes));
    FOR_EACH_JSON (known, json_object_get(lines, key))
        json_integer_set(known, json_integer_value(known) |
                                    json_integer_value(json_array_get(
                                        outcomes, known_index - 1)));
}

/* A template's instances are pooled, if they have as many branches on a line.
 */
static json_t *outcomes_in(const struct answer *answer,
                           const struct attempt *attempt)
{
    json_t *lines = json_object();
    FOR_EACH_JSON (launch, attempt->plain_launches) {
        FOR_EACH_JSON (line, json_object_get(launch, "lines")) {
            json_t *outcomes = json_object_get(line, "branch_outcomes");
            if (outcomes &&
                same_text(last_name(text_at(line, "file")), CLEAN_COPY) &&
                has_condition(answer, line))
                merge(lines,
                      text_of("%lld %zu", number_at(line, "line"),
                              json_array_size(outcomes)),
                      outcomes);
        }
    }
    return lines;
}

void add_coverage(struct coverage *coverage, const struct answer *answer,
                  const struct attempt *attempt)
{
    coverage->lines = coverage->lines ?: json_object();
    json_t *lines = outcomes_in(answer, attempt), *outcomes;
    const char *key;
    json_object_foreach(lines, key, outcomes)
    {
        FOR_EACH_JSON (outcome, outcomes)
            if (json_integer_value(outcome) == BOTH)
                json_integer_set(outcome, BOTH | IN_ONE_CASE);
        merge(coverage->lines, key, outcomes);
    }
    json_decref(lines);
}

static bool has_outcome(json_t *outcomes, int flags)
{
    FOR_EACH_JSON (outcome, outcomes)
        if (json_integer_value(outcome) == flags)
            return true;
    return false;
}

static bool went_one_way(json_t *outcomes)
{
    return has_outcome(outcomes, FELL_THROUGH) || has_outcome(outcomes, JUMPED);
}

bool chooses_by_case(const struct coverage *coverage)
{
    const char *key;
    json_t *outcomes;
    json_object_foreach(coverage->lines, key,
                        outcomes) if (has_outcome(outcomes, BOTH)) return true;
    return false;
}

/* The first such line after `line`, or 0. */
static long next_untested(const struct coverage *coverage, long line)
{
    long next = 0;
    const char *key;
    json_t *outcomes;
    json_object_foreach(coverage->lines, key, outcomes)
    {
        long number = strtol(key, NULL, 10);
        if (number > line && (!next || number < next) && went_one_way(outcomes))
            next = number;
    }
    return next;
}

const char *describe_untested(const struct coverage *coverage)
{
    long line = next_untested(coverage, 0);
    if (!line)
        return NULL;
    char *list = text_of("%ld", line);
    int count = 1;
    while ((line = next_untested(coverage, line))) {
        if (++count > MOST_NAMED) {
            append(&list, " and others");
            break;
        }
        append(&list, "%s%ld", next_untested(coverage, line) ? ", " : " and ",
               line);
    }
    return text_of("Untested: in every case, a condition on line%s %s came out "
                   "the same way.",
                   plural(count), list);
}
