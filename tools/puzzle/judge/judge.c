#include "judge.h"

static size_t cells_in(const struct attempt *attempt)
{
    size_t count = 0;
    FOR_EACH (array, attempt->arrays)
        count += (size_t)array->rows * array->cols;
    return count;
}

static struct fault explain_stop(const struct attempt *attempt)
{
    char *summary = text_of("it did not finish %s", case_name(attempt));
    return (struct fault){
        .explanation = text_of("The program stopped: %s\n", attempt->stopped),
        .summary = summary,
        .reason = text_of("%s: %s", summary, attempt->stopped),
        .printed = attempt->printed};
}

static struct fault explain_breach(const struct answer *answer,
                                   const struct attempt *attempt,
                                   struct breach breach)
{
    char *text = text_of("Over budget: %s.", breach.what);
    text =
        text_of("%s\n%s", wrapped("", text), quoted_line(answer, breach.line));
    if (breach.advice)
        append(&text, "%s\n", wrapped("", breach.advice));
    return (struct fault){
        .explanation = text,
        .summary =
            text_of("right values, but over budget in %s", case_name(attempt)),
        .reason =
            text_of("over budget in %s: %s", case_name(attempt), breach.what)};
}

static struct fault explain_complaint(const struct answer *answer)
{
    const char *lines = answer->complaint;
    char *reason = next_line(&lines);
    /* A missing function's message goes on to give its signature. */
    for (const char *line; (line = next_line(&lines)) && !strstr(line, " | ") &&
                           !strstr(line, ": error: ");)
        append(&reason, "%s%s", *line == ' ' ? " " : ". ",
               line + strspn(line, " "));
    return (struct fault){.diagnosis = answer->complaint,
                          .summary = "it does not compile",
                          .reason = reason};
}

/* The most telling case of each kind, or NULL. */
struct evidence {
    const struct attempt *unsafe, *stopped, *wrong, *over;
    struct breach breach;
    bool wrote;
};

static struct evidence gather(const struct answer *answer,
                              attempt_list attempts)
{
    struct evidence found = {0};
    FOR_EACH (attempt, attempts) {
        if (!found.unsafe && json_array_size(attempt->findings) > 0)
            found.unsafe = attempt;
        if (attempt->stopped) {
            found.stopped = found.stopped ? found.stopped : attempt;
            continue;
        }
        found.wrote |= wrote_anything(attempt);
        if (count_wrong_cells(attempt) > 0 &&
            (!found.wrong || cells_in(attempt) < cells_in(found.wrong)))
            found.wrong = attempt;
        if (!found.over && (found.breach = find_breach(answer, attempt)).what)
            found.over = attempt;
    }
    /* With nothing written, the case to show is the statement's example. */
    if (!found.wrote && !found.stopped && count_wrong_cells(attempts.items) > 0)
        found.wrong = attempts.items;
    return found;
}

/* A warning alone may sound harmless, so wrong values are shown with it. */
static struct fault explain_unsafe(const struct answer *answer,
                                   struct evidence found)
{
    struct fault fault = explain_findings(answer, found.unsafe);
    if (has_error(found.unsafe) || count_wrong_cells(found.unsafe) == 0)
        return fault;
    fault.explanation = text_of("%sAlso, %s", fault.explanation ?: "",
                                explain_values(found.unsafe).explanation);
    return fault;
}

static struct fault explain_wrong(const struct answer *answer,
                                  const struct attempt *attempt)
{
    struct fault fault = explain_values(attempt);
    if (attempt->not_finite)
        fault.diagnosis = diagnosis_of(answer, attempt->not_finite);
    return fault;
}

/* "3 x 2 blocks", or "1 thread". */
static char *shape_of(json_t *launch, const char *key, const char *noun)
{
    long long x = count_in(look_up(launch, text_of("%s.0", key)));
    long long y = count_in(look_up(launch, text_of("%s.1", key)));
    long long z = count_in(look_up(launch, text_of("%s.2", key)));
    char *text = text_of("%lld", x);
    if (y > 1 || z > 1)
        append(&text, " x %lld", y);
    if (z > 1)
        append(&text, " x %lld", z);
    return text_of("%s %s%s", text, noun, plural(x * y * z));
}

/* Host code chooses its own grid, and the fault is often there. */
static void tell_launch(struct fault *fault, const struct attempt *attempt)
{
    json_t *launch = json_array_get(attempt->launches, 0);
    if (json_array_size(attempt->launches) != 1)
        return;
    /* A library's template arguments can fill a page. */
    const char *kernel = text_at(launch, "kernel");
    char *text = text_of(
        "%.*s was launched with a grid of %s and blocks of %s.",
        (int)strcspn(kernel, "<"), kernel, shape_of(launch, "grid", "block"),
        shape_of(launch, "block", "thread"));
    fault->explanation =
        text_of("%s%s\n", fault->explanation ?: "", wrapped("", text));
}

static enum mark mark(bool failed, bool judged)
{
    return failed ? FAIL : judged ? PASS : NOT_JUDGED;
}

struct verdict judge(struct answer *answer, unsigned seed)
{
    answer->in_haste = true;
    compile_answer(answer);
    attempt_list attempts = {0};
    struct coverage coverage = {0};
    if (!answer->complaint)
        attempts = judge_cases(answer, seed, &coverage);
    dismiss_driver();
    if (answer->complaint)
        return (struct verdict){.fault = explain_complaint(answer)};

    struct evidence found = gather(answer, attempts);
    /* An answer that does nothing earns nothing by being safe and cheap. */
    bool counted = !found.stopped && found.wrote;
    struct verdict verdict = {
        .values = mark(found.wrong, !found.stopped),
        .safety = mark(found.unsafe || found.stopped, counted),
        .budget = mark(found.over && found.wrote, counted),
        .attempts = attempts,
        .case_count = attempts.count,
        .counted = counted};
    /* The two kinds of code have different counts, which must not be mixed. */
    bool optimised = false;
    FOR_EACH (attempt, attempts)
        optimised |= attempt->play.optimised;
    size_t largest = 0;
    FOR_EACH (attempt, attempts) {
        if (attempt->play.optimised == optimised &&
            (!is_large(attempt, attempt->play.number) || attempt == found.over))
            add_usage(&verdict.usage, attempt);
        if (!verdict.rates && count_wrong_cells(attempt) == 0)
            verdict.rates = describe_rates(attempt);
        if (!verdict.resources)
            verdict.resources = describe_resources(answer, attempt);
        const char *roofline = describe_roofline(attempt);
        if (roofline && !attempt->in_sweep && cells_in(attempt) > largest) {
            verdict.roofline = roofline;
            largest = cells_in(attempt);
        }
        if (!verdict.timeline || attempt == found.over)
            verdict.timeline = describe_pipeline(attempt) ?: describe_graphs(attempt) ?: describe_exchange(attempt);
        if (attempt == attempts.items)
            verdict.fault.printed = attempt->printed;
    }

    if (found.unsafe || found.stopped || found.wrong)
        verdict.timeline = NULL;
    if (found.unsafe)
        verdict.fault = explain_unsafe(answer, found);
    else if (found.stopped)
        verdict.fault = explain_stop(found.stopped);
    else if (found.wrong)
        verdict.fault = explain_wrong(answer, found.wrong);
    else if (found.over)
        verdict.fault = explain_breach(answer, found.over, found.breach);
    else
        verdict.solved = true;
    verdict.untested = verdict.solved ? describe_untested(&coverage) : NULL;
    const struct attempt *at_fault = found.unsafe ?: found.stopped ?: found.wrong ?: found.over;
    verdict.case_at_fault = at_fault ? at_fault->play.number : 0;
    if (at_fault && takes_host_code(&answer->driver))
        tell_launch(&verdict.fault, at_fault);
    return verdict;
}
