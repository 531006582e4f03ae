/* Holds a case's counts against its budget. */
#include "budget.h"

static long long most_of(const struct attempt *attempt, const char *path)
{
    return count_in(greatest(attempt, path));
}

void add_usage(struct usage *usage, const struct attempt *attempt)
{
    *usage = (struct usage){
        GREATER(usage->global_reads, most_of(attempt, "most.global_reads")),
        GREATER(usage->global_writes, most_of(attempt, "most.global_writes")),
        GREATER(usage->shared_reads, most_of(attempt, "most.shared_reads")),
        GREATER(usage->shared_writes, most_of(attempt, "most.shared_writes")),
    };
}

bool budget_needs_trace(json_t *budget)
{
    return number_at(budget, "via_shared") || number_at(budget, "own_index") ||
           number_at(budget, "flops") || number_at(budget, "touch_once") ||
           number_at(budget, "write_first") || number_at(budget, "by_ticket") ||
           number_at(budget, "updates") || number_at(budget, "hands_over") ||
           limits_need_trace(budget);
}

static char *holder_of(json_t *record)
{
    return thread_name(json_object_get(record, "thread"),
                       json_object_get(record, "block"));
}

static struct breach check_traffic(const struct attempt *attempt,
                                   const char *verb, const char *advice)
{
    long long allowed = number_at(attempt->budget, verb);
    char *key = text_of("global_%s", verb);
    json_t *record = greatest(attempt, text_of("most.%s", key));
    if (allowed == 0 || count_in(record) <= allowed)
        return (struct breach){0};
    if (total_of(attempt, "global_atomic.requests") > 0)
        advice = text_of("%s An atomic counts as a read and a write.", advice);
    return (struct breach){
        text_of("%s %s global memory %lld times, and the budget is %lld",
                holder_of(record), verb, count_in(record), allowed),
        advice, busiest_line(attempt, key)};
}

static struct breach check_reads(const struct answer *answer,
                                 const struct attempt *attempt)
{
    (void)answer;
    return check_traffic(attempt, "reads",
                         "Give each thread only its share of the work, and "
                         "keep a value that is needed again in a variable or "
                         "in shared memory.");
}

static struct breach check_writes(const struct answer *answer,
                                  const struct attempt *attempt)
{
    (void)answer;
    return check_traffic(attempt, "writes",
                         "Give each thread only its share of the work. Build "
                         "a result in a variable, and store it once.");
}

/* If none does more and the total is no less, each does exactly that many. */
static struct breach check_flops(const struct answer *answer,
                                 const struct attempt *attempt)
{
    long long wanted = number_at(attempt->budget, "flops");
    if (wanted == 0)
        return (struct breach){0};
    json_t *record = greatest(attempt, "most.flops");
    if (count_in(record) > wanted)
        return (struct breach){
            text_of("%s does %lld floating-point operations, and the budget "
                    "is exactly %lld",
                    holder_of(record), count_in(record), wanted),
            "Let each thread work out only what it will store.", 0};
    long long total = total_of(attempt, "flops");
    long long threads = count_working_threads(answer, attempt);
    if (total < wanted * threads)
        return (struct breach){
            text_of("%lld threads do %lld floating-point operations in all, "
                    "and the budget is exactly %lld each",
                    threads, total, wanted),
            "Do the arithmetic as the puzzle states it, with no short cut.", 0};
    return (struct breach){0};
}

/* Host code could reach the right values on the CPU, unless it is kept from
   the host's memory. */
static struct breach check_blocks(const struct answer *answer,
                                  const struct attempt *attempt)
{
    if (takes_host_code(&answer->driver) && wrote_anything(attempt) &&
        !count_in(look_up(attempt->budget, "exchange.host")) &&
        json_array_size(attempt->launches) == 0)
        return (struct breach){"no kernel is launched",
                               "The results must be worked out on the device.",
                               0};
    long long allowed = number_at(attempt->budget, "blocks"), blocks = 0;
    FOR_EACH_JSON (launch, attempt->launches)
        blocks += count_in(look_up(launch, "grid.0")) *
                  count_in(look_up(launch, "grid.1")) *
                  count_in(look_up(launch, "grid.2"));
    if (allowed == 0 || blocks <= allowed)
        return (struct breach){0};
    return (struct breach){
        text_of("%lld blocks are launched, and the budget is %lld", blocks,
                allowed),
        "To cover n with blocks of b, round up: (n + b - 1) / b.", 0};
}

static struct breach check_threads(const struct answer *answer,
                                   const struct attempt *attempt)
{
    (void)answer;
    long long wanted = number_at(attempt->budget, "threads");
    FOR_EACH_JSON (launch, attempt->launches) {
        long long threads = count_in(look_up(launch, "block.0")) *
                            count_in(look_up(launch, "block.1")) *
                            count_in(look_up(launch, "block.2"));
        if (wanted > 0 && threads != wanted)
            return (struct breach){
                text_of("threads in a block: %lld, and the puzzle asks for "
                        "%lld",
                        threads, wanted),
                "Keep the size of a block fixed, and vary the grid.", 0};
    }
    return (struct breach){0};
}

static struct breach check_divergence(const struct answer *answer,
                                      const struct attempt *attempt)
{
    (void)answer;
    long long count = total_of(attempt, "divergent_branches");
    if (!number_at(attempt->budget, "no_divergence") || count == 0)
        return (struct breach){0};
    return (struct breach){
        text_of("warps diverge at %lld branch%s, and the budget is none", count,
                count == 1 ? "" : "es"),
        "Deal out the work so that the 32 threads of a warp all go one way.",
        busiest_line(attempt, "divergent_branches")};
}

static struct breach check_limits(const struct answer *answer,
                                  const struct attempt *attempt)
{
    FOR_EACH_JSON (limit, json_object_get(attempt->budget, "limits")) {
        const char *path, *what;
        int allowed;
        if (json_unpack(limit, "[sis]", &path, &allowed, &what) != 0)
            continue;
        json_t *value =
            derived_count(answer, attempt, path) ?: greatest(attempt, path);
        if (count_in(value) <= allowed)
            continue;
        bool by_thread = starts_with(path, "most.");
        return (struct breach){
            text_of("%s%s%s: %lld, and the budget is %d", what,
                    by_thread ? " by " : "", by_thread ? holder_of(value) : "",
                    count_in(value), allowed),
            NULL,
            busiest_line(attempt, path + (by_thread ? strlen("most.") : 0))};
    }
    return (struct breach){0};
}

struct breach find_breach(const struct answer *answer,
                          const struct attempt *attempt)
{
    static struct breach (*const checks[])(const struct answer *,
                                           const struct attempt *) = {
        check_reads,       check_writes,          check_limits,
        check_blocks,      check_divergence,      check_flops,
        find_stray_access, find_bypass_of_shared, find_second_touch,
        find_bad_signal,   find_bad_rate,         find_bad_pipeline,
        find_bad_graphs,   find_bad_exchange,     find_bad_resources,
        check_threads,     find_repeated_update,  find_no_handover,
    };
    struct breach breach = {0};
    for (size_t i = 0; !breach.what && i < COUNT_OF(checks); i++)
        breach = checks[i](answer, attempt);
    return breach;
}
