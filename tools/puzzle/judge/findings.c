/* Shows the first of gpusim's findings. The rest often follow from it. */
#include "fault.h"

static bool is_supplied(const struct answer *answer, const char *file)
{
    return ends_with(file, text_of("/%s/host.cu", answer->puzzle->name)) ||
           strstr(file, text_of("/%s/../common/", answer->puzzle->name));
}

static char *placed(const struct answer *answer, json_t *item,
                    const char *label)
{
    const char *file = text_at(item, "file");
    /* The driver was built in a folder that is gone. */
    if (is_supplied(answer, file))
        file = last_name(file);
    char *place = *file ? text_of("%s:%lld", file, number_at(item, "line"))
                        : text_of(CLEAN_COPY);
    return as_user_sees(
        answer, text_of("%s: %s: %s", place, label, text_at(item, "message")));
}

static const char *quoted(const struct answer *answer, json_t *item)
{
    return same_text(text_at(item, "file"), CLEAN_COPY)
               ? quoted_line(answer, (int)number_at(item, "line"))
               : "";
}

json_t *most_serious(json_t *findings)
{
    FOR_EACH_JSON (finding, findings)
        if (same_text(text_at(finding, "severity"), "error"))
            return finding;
    return json_array_get(findings, 0);
}

bool has_error(const struct attempt *attempt)
{
    return same_text(text_at(most_serious(attempt->findings), "severity"),
                     "error");
}

static char *heading_of(const struct answer *answer, json_t *finding)
{
    return placed(answer, finding,
                  text_of("%s: %s", text_at(finding, "severity"),
                          text_at(finding, "kind")));
}

char *diagnosis_of(const struct answer *answer, json_t *finding)
{
    char *lines =
        text_of("%s\n%s", heading_of(answer, finding), quoted(answer, finding));
    FOR_EACH_JSON (note, json_object_get(finding, "notes"))
        append(&lines, "%s\n%s", placed(answer, note, "note"),
               number_at(note, "line") == number_at(finding, "line")
                   ? ""
                   : quoted(answer, note));
    return lines;
}

static bool counts_atomics(json_t *path)
{
    return ends_with(json_string_value(path) ?: "", "atomics");
}

/* A limit is [count, most, ...], and a rate [least, most, count, ...]. */
static bool forbids_atomics(json_t *budget)
{
    FOR_EACH_JSON (limit, json_object_get(budget, "limits"))
        if (counts_atomics(json_array_get(limit, 0)) &&
            json_number_value(json_array_get(limit, 1)) == 0)
            return true;
    FOR_EACH_JSON (rate, json_object_get(budget, "rates"))
        if (counts_atomics(json_array_get(rate, 2)) &&
            json_number_value(json_array_get(rate, 0)) == 0 &&
            json_number_value(json_array_get(rate, 1)) == 0)
            return true;
    return false;
}

static const char *advice_for(const struct answer *answer,
                              const struct attempt *attempt, json_t *finding)
{
    const char *advice = text_at(finding, "advice");
    /* A guard or a barrier cannot be added to a kernel that is supplied. */
    if (is_supplied(answer, text_at(finding, "file")) &&
        (same_text(text_at(finding, "kind"), "out-of-bounds") ||
         strstr(advice, "__syncthreads")))
        return "that line is the puzzle's own, so check the arrays, sizes and "
               "indices that your code hands to it";
    const char *other = text_at(finding, "advice_without_atomics");
    if (!forbids_atomics(attempt->budget))
        return advice;
    if (*other)
        return other;
    /* What remains is about an atomic that the answer already has. */
    return strstr(advice, "atomic")
               ? "do without atomics, since this puzzle's budget allows none"
               : advice;
}

struct fault explain_findings(const struct answer *answer,
                              const struct attempt *attempt)
{
    json_t *finding = most_serious(attempt->findings);
    const char *advice = advice_for(answer, attempt, finding);
    struct fault fault = {
        .diagnosis = diagnosis_of(answer, finding),
        .summary = text_of("gpusim found a fault in %s", case_name(attempt)),
        .reason = text_of("%s; in %s", heading_of(answer, finding),
                          case_name(attempt)),
        .printed = attempt->printed};
    if (*advice) {
        char *text = as_user_sees(answer, text_of("To mend it: %s.", advice));
        fault.explanation = text_of("%s\n", wrapped("", text));
    }
    if (attempt->play.optimised)
        fault.explanation = text_of("%sThis shows only in the optimised code, "
                                    "and so not in the debugger.\n",
                                    fault.explanation ?: "");
    return fault;
}
