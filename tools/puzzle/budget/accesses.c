/* Follows each thread's accesses through gpusim's trace. */
#include "accesses.h"

#include <stdlib.h>

static long long axis(json_t *triple, size_t i)
{
    return json_integer_value(json_array_get(triple, i));
}

long long volume(json_t *launch, const char *key)
{
    json_t *size = json_object_get(launch, key);
    return axis(size, 0) * axis(size, 1) * axis(size, 2);
}

static void add_request(struct accesses *accesses, json_t *launch,
                        json_t *request)
{
    json_t *array = json_array_get(json_object_get(launch, "arrays"),
                                   number_at(request, "array"));
    const char *mode = text_at(request, "mode");
    struct access access = {
        .launch = launch,
        .request = request,
        .array = array,
        .block = number_at(request, "block"),
        .shared = same_text(text_at(array, "space"), "shared"),
        .global = same_text(text_at(array, "space"), "global"),
        .reads = !same_text(mode, "write"),
        .writes = !same_text(mode, "read")};
    FOR_EACH_JSON (thread, json_object_get(request, "threads")) {
        access.thread = json_integer_value(thread);
        access.index = access.block * volume(launch, "block") + access.thread;
        access.number = accesses->thread_count + access.index;
        PUSH(accesses->all, access);
        access.lane++;
    }
}

struct accesses accesses_in(const struct answer *answer, json_t *trace)
{
    struct accesses accesses = {0};
    FOR_EACH_JSON (launch, json_object_get(trace, "launches")) {
        if (!is_answers_launch(answer, launch))
            continue;
        FOR_EACH_JSON (request, json_object_get(launch, "requests"))
            add_request(&accesses, launch, request);
        accesses.thread_count +=
            volume(launch, "grid") * volume(launch, "block");
    }
    return accesses;
}

char *thread_name(json_t *thread, json_t *block)
{
    return text_of("thread (%lld,%lld,%lld) of block (%lld,%lld,%lld)",
                   axis(thread, 0), axis(thread, 1), axis(thread, 2),
                   axis(block, 0), axis(block, 1), axis(block, 2));
}

static json_t *coordinates(long long number, json_t *size)
{
    long long x = GREATER(axis(size, 0), 1), y = GREATER(axis(size, 1), 1);
    return json_pack("[III]", number % x, number / x % y, number / x / y);
}

long long element_of(const struct access *access)
{
    long long size = number_at(access->array, "element")
                         ?: number_at(access->request, "size");
    return axis(json_object_get(access->request, "offsets"), access->lane) /
           GREATER(size, 1);
}

struct breach breach_at(const struct access *access, const char *rest,
                        const char *advice)
{
    json_t *launch = access->launch;
    json_t *place = json_array_get(json_object_get(launch, "places"),
                                   number_at(access->request, "place"));
    char *who = thread_name(
        coordinates(access->thread, json_object_get(launch, "block")),
        coordinates(access->block, json_object_get(launch, "grid")));
    return (struct breach){
        text_of("%s %s %s[%lld]%s", who, access->writes ? "writes" : "reads",
                text_at(access->array, "name"), element_of(access), rest),
        advice,
        same_text(text_at(place, "file"), CLEAN_COPY)
            ? (int)number_at(place, "line")
            : 0};
}

/* The lowest thread is named, whichever ran first. */
static const struct access *earlier(const struct access *best,
                                    const struct access *other)
{
    return best && best->number <= other->number ? best : other;
}

long long count_working_threads(const struct answer *answer,
                                const struct attempt *attempt)
{
    struct accesses accesses = accesses_in(answer, attempt->trace);
    bool *counted = NEW(bool, accesses.thread_count);
    long long count = 0;
    FOR_EACH (access, accesses.all) {
        if (access->global && access->writes && !counted[access->number]) {
            counted[access->number] = true;
            count++;
        }
    }
    return count;
}

struct breach find_stray_access(const struct answer *answer,
                                const struct attempt *attempt)
{
    if (!number_at(attempt->budget, "own_index"))
        return (struct breach){0};
    struct accesses accesses = accesses_in(answer, attempt->trace);
    const struct access *stray = NULL;
    FOR_EACH (access, accesses.all)
        if (access->global && element_of(access) != access->index)
            stray = earlier(stray, access);
    if (!stray)
        return (struct breach){0};
    return breach_at(stray,
                     text_of(", but its own index is %lld", stray->index),
                     "Keep each thread to its own index in global memory, and "
                     "let the values change hands in shared memory.");
}

/* Of all that was read from shared memory, or written to global memory. */
static uint64_t fingerprint(struct accesses accesses, bool of_shared)
{
    uint64_t hash = FIRST_HASH;
    FOR_EACH (access, accesses.all) {
        const char *bytes =
            text_at(access->request, of_shared ? "read" : "written");
        if (access->lane == 0 && (of_shared ? access->shared : access->global))
            hash = add_to_hash(hash, bytes, strlen(bytes));
    }
    return hash;
}

/* Whether other inputs change the results, but nothing that comes out of
   shared memory. */
static bool shared_is_for_show(const struct answer *answer,
                               const struct attempt *attempt,
                               struct accesses accesses)
{
    if (!attempt->other_trace)
        return false;
    struct accesses others = accesses_in(answer, attempt->other_trace);
    return fingerprint(accesses, true) == fingerprint(others, true) &&
           fingerprint(accesses, false) != fingerprint(others, false);
}

struct breach find_bypass_of_shared(const struct answer *answer,
                                    const struct attempt *attempt)
{
    static const char advice[] = "Store the input in the shared array, and "
                                 "make the result from what you read back.";
    if (!number_at(attempt->budget, "via_shared"))
        return (struct breach){0};
    struct accesses accesses = accesses_in(answer, attempt->trace);
    bool *has_read = NEW(bool, accesses.thread_count);
    const struct access *bypass = NULL;
    FOR_EACH (access, accesses.all) {
        has_read[access->number] |= access->shared && access->reads;
        if (access->global && access->writes && !has_read[access->number])
            bypass = earlier(bypass, access);
    }
    if (bypass)
        return breach_at(bypass, " without having read shared memory", advice);
    /* With no trace, the totals can still tell, if each thread writes once. */
    if (number_at(attempt->budget, "writes") == 1 &&
        total_of(attempt, "shared_reads") < total_of(attempt, "global_writes"))
        return (struct breach){
            "more results are written than are read from shared memory", advice,
            busiest_line(attempt, "global_writes")};
    if (attempt->ignores_shared)
        return (struct breach){
            "the results do not depend on what is read from shared memory",
            advice, 0};
    if (shared_is_for_show(answer, attempt, accesses))
        return (struct breach){
            "what is read from shared memory does not depend on the input",
            advice, 0};
    return (struct breach){0};
}

bool is_among(const struct access *access, long long parameters)
{
    FOR_EACH_JSON (argument, json_object_get(access->array, "arguments"))
        if (parameters >> LESSER(number_at(argument, "position"), 32) & 1)
            return true;
    return false;
}

struct breach find_second_touch(const struct answer *answer,
                                const struct attempt *attempt)
{
    long long parameters = number_at(attempt->budget, "touch_once");
    struct accesses accesses =
        accesses_in(answer, parameters ? attempt->trace : NULL);
    json_t *touched = json_object();
    FOR_EACH (access, accesses.all) {
        if (!is_among(access, parameters))
            continue;
        char *key =
            text_of("%p %lld", (void *)access->array, element_of(access));
        json_t *block = json_object_get(touched, key);
        if (block)
            return breach_at(
                access, ", which has been touched already",
                json_integer_value(block) == access->block
                    ? "Make one pass. Keep a value in a variable or in shared "
                      "memory until it is finished."
                    : "Another block got there first. Give each block a part "
                      "of the array to itself.");
        json_object_set_new(touched, key, json_integer(access->block));
    }
    return (struct breach){0};
}

struct breach find_repeated_update(const struct answer *answer,
                                   const struct attempt *attempt)
{
    long long allowed = number_at(attempt->budget, "updates");
    struct accesses accesses =
        accesses_in(answer, allowed ? attempt->trace : NULL);
    json_t *counts = json_object();
    FOR_EACH (access, accesses.all) {
        if (!access->global || !access->writes)
            continue;
        char *key = text_of("%p %lld %lld", (void *)access->array,
                            access->block, element_of(access));
        long long count = number_at(counts, key);
        if (count == allowed)
            return breach_at(
                access,
                text_of(", which its block has updated %lld times already",
                        count),
                "Combine the block's updates in shared memory first.");
        json_object_set_new(counts, key, json_integer(count + 1));
    }
    return (struct breach){0};
}
