#include "attempt.h"

#include <stdlib.h>

/* In memory, JSON takes ten times its size. */
enum { MOST_JSON = 64 << 20 };

static void read_case(struct attempt *attempt, json_t *record)
{
    attempt->large = json_object_get(record, "large");
    attempt->case_count = json_array_size(attempt->large);
    attempt->is_random = number_at(record, "random");
    char *size = text_of("%s", text_at(record, "sizes"));
    if (*text_at(record, "what"))
        append(&size, ", %s", text_at(record, "what"));
    attempt->in_sweep = json_is_true(json_object_get(record, "sweep"));
    attempt->fuzzes = json_is_true(json_object_get(record, "fuzzes"));
    if (is_fuzzed(attempt))
        append(&size, ", fuzzed");
    attempt->size = size;
}

static bool read_array(FILE *file, json_t *record, struct array *array)
{
    enum { MOST_CELLS = 1 << 24 };
    int is_output;
    if (json_unpack(record, "[siii]", &array->name, &array->rows, &array->cols,
                    &is_output) != 0 ||
        array->rows < 0 || array->cols < 0)
        return false;
    size_t count = (size_t)array->rows * array->cols;
    if (count > MOST_CELLS)
        return false;
    array->is_output = is_output;
    array->cells = NEW(struct result_cell, count);
    return fread(array->cells, sizeof *array->cells, count, file) == count;
}

static void read_results(struct attempt *attempt, json_t *results, FILE *file)
{
    attempt->budget = json_object_get(results, "budget");
    FOR_EACH_JSON (record, json_object_get(results, "arrays")) {
        struct array array;
        if (read_array(file, record, &array))
            PUSH(attempt->arrays, array);
        else
            attempt->budget = NULL;
    }
}

bool is_answers_launch(const struct answer *answer, json_t *launch)
{
    const char *name = text_at(launch, "kernel");
    name = copy_text(name, strcspn(name, "<"));
    FOR_EACH (kernel, answer->driver.kernels)
        if (same_text(name, plain_name(*kernel)))
            return true;
    return takes_host_code(&answer->driver);
}

/* The values show whether a NaN or an infinity did harm. */
static void add_finding(struct attempt *attempt, json_t *finding)
{
    const char *kind = text_at(finding, "kind");
    attempt->exhausted |= same_text(kind, "hang");
    if (!same_text(kind, "not-finite"))
        json_array_append(attempt->findings, finding);
    else if (!attempt->not_finite)
        attempt->not_finite = finding;
}

static void add_record(const struct answer *answer, struct attempt *attempt,
                       const char *key, json_t *record)
{
    if (same_text(key, "case"))
        read_case(attempt, record);
    else if (same_text(key, "finding"))
        add_finding(attempt, record);
    else if (same_text(key, "work"))
        json_array_append(attempt->queue, record);
    else if (same_text(key, "graph"))
        json_array_append(attempt->graph_calls, record);
    else if (same_text(key, "trace"))
        json_array_append(json_object_get(attempt->trace, "launches"), record);
    else if (same_text(key, "launch") && is_answers_launch(answer, record))
        json_array_append(attempt->launches, record);
}

/* False if they are too long. */
static bool read_records(const struct answer *answer, struct attempt *attempt,
                         FILE *file)
{
    char *line = NULL;
    size_t capacity = 0, total = 0;
    for (ssize_t length; (length = getdelim(&line, &capacity, 0, file)) > 0 &&
                         (total += length) < MOST_JSON;) {
        char *json = line, *key = strsep(&json, " ");
        json_t *record = json ? json_loads(json, 0, NULL) : NULL;
        if (same_text(key, "results"))
            read_results(attempt, record, file);
        else if (record)
            add_record(answer, attempt, key, record);
    }
    free(line);
    fclose(file);
    return total < MOST_JSON;
}

static const char *why_stopped(const struct answer *answer,
                               struct finished finished)
{
    enum { LONGEST = 300 };
    const char *errors = as_user_sees(answer, finished.err);
    switch (finished.ending) {
    case OUT_OF_TIME:
        return text_of("it ran past the limit of %d seconds", CASE_SECONDS);
    case TOO_MUCH_OUTPUT:
        return "it printed too much, or did too much to record";
    case CRASHED:
        return text_of("it crashed (%s)", strsignal(finished.status - 128));
    default:
        return *errors
                   ? printable(copy_text(next_line(&errors), LONGEST))
                   : text_of("it ended early, with status %d", finished.status);
    }
}

static struct attempt play_once(const struct answer *answer, struct play play)
{
    struct played played = ask_driver(answer, play);
    struct finished finished = played.finished;
    struct attempt attempt = {
        .play = play,
        .size = "not begun",
        .findings = json_array(),
        .launches = json_array(),
        .queue = json_array(),
        .graph_calls = json_array(),
        .trace = play.trace ? json_pack("{s[]}", "launches") : NULL,
        .printed = as_user_sees(answer, finished.out)};
    if (!read_records(answer, &attempt, played.records)) {
        finished.ending = TOO_MUCH_OUTPUT;
        attempt.trace = NULL;
    }
    attempt.exhausted |=
        finished.ending == OUT_OF_TIME || finished.ending == TOO_MUCH_OUTPUT;
    if (attempt.case_count > 0 && play.number > attempt.case_count &&
        !is_fuzzed(&attempt))
        refuse("%s has %u cases", answer->puzzle->name, attempt.case_count);

    bool ran = finished.ending == EXITED &&
               (finished.status == 0 || json_array_size(attempt.findings) > 0);
    if (!ran || !attempt.budget) {
        attempt.stopped = why_stopped(answer, finished);
        attempt.arrays.count = 0;
        attempt.budget = NULL;
    }
    return attempt;
}

struct attempt attempt_case(const struct answer *answer, struct play play)
{
    struct attempt attempt = play_once(answer, play);
    if (!play.trace || !number_at(attempt.budget, "via_shared"))
        return attempt;
    if (play.number == 1 && is_faultless(&attempt)) {
        struct attempt garbled =
            play_once(answer, (struct play){.number = 1,
                                            .seed = play.seed,
                                            .garble_shared = true,
                                            .brief = true});
        attempt.ignores_shared = is_faultless(&garbled);
    }
    if (attempt.is_random) {
        play.seed++;
        attempt.other_trace = play_once(answer, play).trace;
    }
    return attempt;
}

char *case_name(const struct attempt *attempt)
{
    return text_of("case %u (%s)", attempt->play.number, attempt->size);
}
