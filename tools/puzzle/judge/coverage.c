/* Branch coverage of the answer's own file, over all the cases played. */
#include "judge.h"

#include <stdlib.h>

/* As in the report's `branch_outcomes`. */
enum { FELL_THROUGH = 1, JUMPED = 2 };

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

static void add_line(json_t *lines, const char *kernel, json_t *line)
{
    json_t *outcomes = json_object_get(line, "branch_outcomes");
    char *key = text_of("%lld %s", number_at(line, "line"), kernel);
    if (!json_object_get(lines, key))
        json_object_set_new(lines, key, json_deep_copy(outcomes));
    FOR_EACH_JSON (known, json_object_get(lines, key))
        json_integer_set(known, json_integer_value(known) |
                                    json_integer_value(json_array_get(
                                        outcomes, known_index - 1)));
}

void add_coverage(struct coverage *coverage, const struct answer *answer,
                  const struct attempt *attempt)
{
    coverage->lines = coverage->lines ?: json_object();
    FOR_EACH_JSON (launch, attempt->plain_launches)
        FOR_EACH_JSON (line, json_object_get(launch, "lines"))
            if (json_object_get(line, "branch_outcomes") &&
                same_text(last_name(text_at(line, "file")), CLEAN_COPY) &&
                has_condition(answer, line))
                add_line(coverage->lines, text_at(launch, "kernel"), line);
}

static bool went_one_way(json_t *outcomes)
{
    FOR_EACH_JSON (outcome, outcomes)
        if (json_integer_value(outcome) == FELL_THROUGH ||
            json_integer_value(outcome) == JUMPED)
            return true;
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
