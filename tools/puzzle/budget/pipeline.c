/* The budget on how far copies and kernels may overlap, and why they do not. */
#include "rules.h"
#include "schedule.h"

enum { LONGEST_QUEUE = 1000 };

struct pipeline {
    const struct attempt *attempt;
    long long bytes, percent; /* of the budget */
    size_t first;             /* of the entries that are timed */
    struct schedule schedule;
    long long total[ENGINES], largest[ENGINES];
};

static const char *const stages[] = {
    "copied to the device", "written by kernels", "copied to the host"};

static bool has_budget(const struct attempt *attempt)
{
    return count_in(look_up(attempt->budget, "pipeline.bytes")) > 0;
}

static size_t count_timed(const struct attempt *attempt)
{
    return json_array_size(attempt->queue) - count_warm_up(attempt);
}

static struct pipeline measure(const struct attempt *attempt)
{
    struct pipeline p = {
        .attempt = attempt,
        .bytes = count_in(look_up(attempt->budget, "pipeline.bytes")),
        .percent = count_in(look_up(attempt->budget, "pipeline.percent")),
        .first = count_warm_up(attempt),
        .schedule = make_schedule(attempt, 0)};
    FOR_EACH (task, p.schedule.tasks) {
        if (task->engine == NO_ENGINE)
            continue;
        p.total[task->engine] += task->bytes;
        p.largest[task->engine] = GREATER(p.largest[task->engine], task->bytes);
    }
    return p;
}

/* Of the three stages end to end; rounded up, so that no miss looks a hit. */
static long long percent_of(const struct pipeline *p, long long length)
{
    return (100 * length + ENGINES * p->bytes - 1) / (ENGINES * p->bytes);
}

static bool fits(const struct pipeline *p, long long length)
{
    return percent_of(p, length) <= p->percent;
}

/* Copies that hide only one another can meet the time, in enough pieces. */
static bool is_pipelined(const struct pipeline *p,
                         const struct schedule *schedule)
{
    return fits(p, schedule->length) &&
           2 * time_overlapped(schedule) >= p->total[KERNELS];
}

/* gpusim sees an early use of memory from cudaMallocHost, but of no other. */
static struct breach find_unfinished(const struct pipeline *p)
{
    json_t *queue = p->attempt->queue;
    json_t *last = json_array_get(queue, json_array_size(queue) - 1);
    if (!is_entry(last, "host-wait") || !number_at(last, "line") ||
        line_of_entry(last))
        return (struct breach){0};
    return (struct breach){"work is still queued when the answer returns",
                           "Wait for every stream, after the last chunk.", 0};
}

static struct breach blame_sizes(const struct pipeline *p)
{
    long long sum = 0, least = p->bytes, most = 0;
    for (enum engine engine = 0; engine < ENGINES; engine++) {
        if (p->total[engine] > p->bytes)
            return (struct breach){
                text_of("%lld bytes are %s, where %lld would do",
                        p->total[engine], stages[engine], p->bytes),
                "Let each copy and each launch cover only its own chunk.", 0};
        sum += p->largest[engine];
        least = LESSER(least, p->largest[engine]);
        most = GREATER(most, p->largest[engine]);
    }
    /* The largest piece goes through every stage, and the rest through one. */
    if (fits(p, sum + p->bytes - least))
        return (struct breach){0};
    return (struct breach){
        text_of("one chunk holds %lld of the %lld bytes", most, p->bytes),
        "A chunk cannot overlap itself. Cut the copies and the launches into "
        "several chunks of about the same size.",
        0};
}

static struct breach blame_copies(const struct pipeline *p)
{
    FOR_EACH (task, p->schedule.tasks) {
        if (task->engine != NO_ENGINE &&
            json_is_true(json_object_get(task->entry, "blocking")))
            return (struct breach){
                text_of("%s makes the host wait", text_at(task->entry, "call")),
                "Use cudaMemcpyAsync, and give it the chunk's stream.",
                line_of_entry(task->entry)};
        if (task->pageable)
            return (struct breach){
                "a copy uses host memory that is not pinned",
                "Such a copy overlaps nothing. Allocate with cudaMallocHost.",
                line_of_entry(task->entry)};
    }
    return (struct breach){0};
}

static struct breach blame_one_stream(const struct pipeline *p)
{
    long long stream = -1;
    FOR_EACH (task, p->schedule.tasks) {
        if (task->engine == NO_ENGINE)
            continue;
        if (stream >= 0 && stream != number_at(task->entry, "stream"))
            return (struct breach){0};
        stream = number_at(task->entry, "stream");
    }
    return (struct breach){
        text_of("all the work is in %s stream", stream ? "one" : "the default"),
        "A stream does one thing at a time. Put neighbouring chunks in "
        "different streams.",
        0};
}

static json_t *first_host_wait(const struct pipeline *p)
{
    FOR_EACH_JSON (entry, p->attempt->queue)
        if (entry_index > p->first && is_entry(entry, "host-wait"))
            return entry;
    return NULL;
}

static json_t *first_in_default_stream(const struct pipeline *p)
{
    FOR_EACH_JSON (entry, p->attempt->queue)
        if (entry_index > p->first && !is_entry(entry, "host-wait") &&
            number_at(entry, "stream") == 0)
            return entry;
    return NULL;
}

static bool fits_without(const struct pipeline *p, unsigned rules)
{
    struct schedule freer = make_schedule(p->attempt, rules);
    return is_pipelined(p, &freer);
}

/* Lifts one rule of order after another, and blames the one that tells. */
static struct breach blame_waits(const struct pipeline *p)
{
    json_t *wait = first_host_wait(p);
    if (fits_without(p, NO_HOST))
        return (struct breach){
            text_of("%s stops the host before it has queued all the work",
                    text_at(wait, "call")),
            "Queue every chunk first, and wait only at the end.",
            line_of_entry(wait)};
    if (fits_without(p, NO_HOST | NO_DEFAULT_STREAM))
        return (struct breach){
            "work in the default stream holds up the other streams",
            "Name a stream in every copy, and as the fourth argument of every "
            "launch.",
            line_of_entry(first_in_default_stream(p))};
    /* No line, since the waits that a piece needs were lifted as well. */
    if (fits_without(p, NO_HOST | NO_DEFAULT_STREAM | NO_EVENTS))
        return (struct breach){
            "events make one chunk wait for another",
            "The chunks share no data. Keep a cudaStreamWaitEvent only between "
            "two stages of the same chunk.",
            0};
    return (struct breach){"too much of the work shares a stream",
                           "Deal the chunks out evenly among the streams.", 0};
}

static char *shortfall(const struct pipeline *p)
{
    if (fits(p, p->schedule.length))
        return text_of("a copy runs for %lld%% of the kernels' time, and the "
                       "budget is at least 50%%",
                       100 * time_overlapped(&p->schedule) / p->total[KERNELS]);
    return text_of("the order needs %lld%% of the serial time, and the budget "
                   "is %lld%%",
                   percent_of(p, p->schedule.length), p->percent);
}

struct breach find_bad_pipeline(const struct answer *answer,
                                const struct attempt *attempt)
{
    static struct breach (*const causes[])(const struct pipeline *) = {
        blame_sizes, blame_copies, blame_one_stream, blame_waits};
    (void)answer;
    if (!has_budget(attempt))
        return (struct breach){0};
    if (count_timed(attempt) > LONGEST_QUEUE)
        return (struct breach){
            text_of("%zu calls queue work or wait for it, and the budget is %d",
                    count_timed(attempt), LONGEST_QUEUE),
            "Each call has a cost of its own. Use fewer, larger chunks.", 0};
    struct pipeline p = measure(attempt);
    /* A first chunk as short as the warm-up is taken for part of that. */
    long long spare = count_in(look_up(attempt->budget, "pipeline.warm_up"));
    for (enum engine engine = 0; engine < ENGINES; engine++)
        if (p.total[engine] + spare < p.bytes)
            return (struct breach){
                text_of("only %lld of the %lld bytes are %s", p.total[engine],
                        p.bytes, stages[engine]),
                "Take every element through all three stages: a copy to device "
                "memory, a kernel, and a copy back.",
                0};
    if (is_pipelined(&p, &p.schedule))
        return find_unfinished(&p);
    struct breach cause = {0};
    for (size_t i = 0; !cause.what && i < COUNT_OF(causes); i++)
        cause = causes[i](&p);
    cause.what = text_of("%s: %s", shortfall(&p), cause.what);
    return cause;
}

char *describe_pipeline(const struct attempt *attempt)
{
    if (!has_budget(attempt) || count_timed(attempt) > LONGEST_QUEUE)
        return NULL;
    struct pipeline p = measure(attempt);
    return text_of(
        "In %s, with equal stages, by stream: %lld%% of the serial time.\n%s",
        case_name(attempt), percent_of(&p, p.schedule.length),
        draw_schedule(&p.schedule, ENGINES * p.bytes));
}
