/* The counts that a budget may limit, but that gpusim's report lacks. */
#include "accesses.h"

/* The longest chain of threads in which each reads, in shared memory, what the
   one before stored. Every link needs a barrier, and this way __syncwarp counts
   too. Atomics need none, so they make no link. */
static long long count_handovers(const struct answer *answer,
                                 const struct attempt *attempt)
{
    struct accesses accesses = accesses_in(answer, attempt->trace);
    long long *links = NEW(long long, accesses.thread_count), most = 0;
    json_t *stores = json_object();
    FOR_EACH (access, accesses.all) {
        if (!access->shared || (access->reads && access->writes))
            continue;
        char *key = text_of("%p %lld %lld", (void *)access->array,
                            access->block, element_of(access));
        json_t *store = json_object_get(stores, key);
        long long *own = &links[access->number];
        if (access->writes)
            json_object_set_new(
                stores, key,
                json_pack("{sIsI}", "thread", access->number, "links", *own));
        else if (store && number_at(store, "thread") != access->number)
            *own = GREATER(*own, number_at(store, "links") + 1);
        most = GREATER(most, *own);
    }
    return most;
}

/* The stores to an element of global memory that another block has written.
   An atomic load and then an atomic store make no data race, and seldom lose an
   update on gpusim, but they do on a GPU. */
static long long count_overwrites(const struct answer *answer,
                                  const struct attempt *attempt)
{
    struct accesses accesses = accesses_in(answer, attempt->trace);
    json_t *first_writers = json_object();
    long long count = 0;
    FOR_EACH (access, accesses.all) {
        if (!access->global || !access->writes)
            continue;
        char *key =
            text_of("%p %lld", (void *)access->array, element_of(access));
        if (!json_object_get(first_writers, key))
            json_object_set_new(first_writers, key,
                                json_integer(access->block));
        count +=
            !access->reads && number_at(first_writers, key) != access->block;
    }
    return count;
}

/* Counts the words of the access that its block has not stored in shared
   memory, and notes them if this is such a store. */
static long long visit_words(const struct access *access, json_t *staged)
{
    enum { DIGITS = 8 };
    const char *bytes =
        text_at(access->request, access->writes ? "written" : "read");
    size_t length = 2 * number_at(access->request, "size"),
           from = access->lane * length;
    long long absent = 0;
    for (size_t at = from; at < from + length && at < strlen(bytes);
         at += DIGITS) {
        char *key = text_of("%p %lld %.*s", (void *)access->launch,
                            access->block, DIGITS, bytes + at);
        absent += !json_object_get(staged, key);
        if (access->writes)
            json_object_set_new(staged, key, json_true());
    }
    return absent;
}

/* The numbers that a thread reads from global memory, and that its block never
   stores in shared memory. A thread that stores as often as it reads is let
   off, since it may have changed their form. */
static long long count_unstaged_reads(const struct answer *answer,
                                      const struct attempt *attempt)
{
    struct accesses accesses = accesses_in(answer, attempt->trace);
    long long *surplus = NEW(long long, accesses.thread_count), count = 0;
    json_t *staged = json_object();
    FOR_EACH (access, accesses.all) {
        surplus[access->number] += (access->global && access->reads) -
                                   (access->shared && access->writes);
        if (access->shared && access->writes)
            visit_words(access, staged);
    }
    FOR_EACH (access, accesses.all)
        if (access->global && !access->writes && surplus[access->number] > 0)
            count += visit_words(access, staged);
    return count;
}

json_t *derived_count(const struct answer *answer,
                      const struct attempt *attempt, const char *name)
{
    if (same_text(name, "handovers"))
        return json_integer(count_handovers(answer, attempt));
    if (same_text(name, "overwrites"))
        return json_integer(count_overwrites(answer, attempt));
    if (same_text(name, "unstaged_reads"))
        return json_integer(count_unstaged_reads(answer, attempt));
    if (same_text(name, "unstaged_bytes"))
        return json_integer(total_of(attempt, "global_load.bytes") -
                            total_of(attempt, "shared_store.bytes") -
                            total_of(attempt, "shared_atomic.bytes"));
    return NULL;
}

bool limits_need_trace(json_t *budget)
{
    FOR_EACH_JSON (limit, json_object_get(budget, "limits")) {
        const char *name = json_string_value(json_array_get(limit, 0));
        if (same_text(name, "handovers") || same_text(name, "overwrites") ||
            same_text(name, "unstaged_reads"))
            return true;
    }
    return false;
}

struct breach find_no_handover(const struct answer *answer,
                               const struct attempt *attempt)
{
    if (!number_at(attempt->budget, "hands_over") ||
        total_of(attempt, "shared_atomic.requests") > 0 ||
        count_working_threads(answer, attempt) < 2 ||
        count_handovers(answer, attempt) > 0)
        return (struct breach){0};
    return (struct breach){
        "no value changes hands in shared memory",
        "Let each thread read there what another thread has stored.", 0};
}
