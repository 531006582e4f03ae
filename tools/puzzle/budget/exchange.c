/* The budget on what devices send to one another, and by way of the host. */
#include "rules.h"

enum way { SENT, RECEIVED, WAYS };

struct traffic {
    long long bytes[WAYS][MAX_DEVICES], host;
    int devices;
    int line; /* of a copy that the answer makes to or from the host */
    const char *collective;
};

static long long allowed(const struct attempt *attempt, const char *key)
{
    return number_at(json_object_get(attempt->budget, "exchange"), key);
}

static void add_transfer(struct traffic *traffic, int from, int to,
                         long long bytes)
{
    if (from == to)
        return;
    traffic->bytes[SENT][from] += bytes;
    traffic->bytes[RECEIVED][to] += bytes;
    traffic->devices = GREATER(traffic->devices, GREATER(from, to) + 1);
}

static void add_copy(struct traffic *traffic, json_t *copy)
{
    if (same_text(text_at(copy, "from"), "device") &&
        same_text(text_at(copy, "to"), "device")) {
        add_transfer(traffic, device_at(copy, "from_device"),
                     device_at(copy, "to_device"), number_at(copy, "bytes"));
    } else {
        traffic->host += number_at(copy, "bytes");
        traffic->line = traffic->line ?: line_of_entry(copy);
    }
}

static struct traffic count_traffic(const struct attempt *attempt)
{
    struct traffic traffic = {0};
    FOR_EACH_JSON (entry, attempt->queue) {
        if (is_entry(entry, "copy"))
            add_copy(&traffic, entry);
        if (is_entry(entry, "collective"))
            traffic.collective = text_at(entry, "call");
    }
    FOR_EACH_JSON (launch, attempt->launches) {
        traffic.host += number_at(launch, "host_bytes");
        FOR_EACH_JSON (peer, json_object_get(launch, "peers")) {
            int own = device_at(launch, "device"),
                other = device_at(peer, "device");
            add_transfer(&traffic, other, own, number_at(peer, "read_bytes"));
            add_transfer(&traffic, own, other,
                         number_at(peer, "written_bytes"));
        }
    }
    return traffic;
}

static struct breach find_busy_device(const struct traffic *traffic,
                                      long long most)
{
    for (enum way way = 0; most > 0 && way < WAYS; way++)
        for (int device = 0; device < traffic->devices; device++)
            if (traffic->bytes[way][device] > most)
                return (struct breach){
                    text_of("device %d %s %lld bytes, and the budget is %lld",
                            device, way == SENT ? "sends" : "receives",
                            traffic->bytes[way][device], most),
                    "Send one chunk at each step, and make the chunks as "
                    "nearly equal as they can be.",
                    0};
    return (struct breach){0};
}

struct breach find_bad_exchange(const struct answer *answer,
                                const struct attempt *attempt)
{
    (void)answer;
    if (allowed(attempt, "host") == 0)
        return (struct breach){0};
    struct traffic traffic = count_traffic(attempt);
    if (traffic.collective)
        return (struct breach){
            text_of("%s does the work", traffic.collective),
            "Move the data yourself, with cudaMemcpyPeerAsync.", 0};
    if (traffic.host > allowed(attempt, "host"))
        return (struct breach){
            text_of("%lld bytes go to or from the host's memory, and the "
                    "budget is none",
                    traffic.host - allowed(attempt, "host")),
            "Go from device to device, with cudaMemcpyPeerAsync.",
            traffic.line};
    return find_busy_device(&traffic, allowed(attempt, "each"));
}

char *describe_exchange(const struct attempt *attempt)
{
    if (allowed(attempt, "each") == 0)
        return NULL;
    struct traffic traffic = count_traffic(attempt);
    char *text = text_of("In %s, bytes by device:\n", case_name(attempt));
    for (enum way way = 0; way < WAYS; way++) {
        append(&text, "  %-8s", way == SENT ? "sent" : "received");
        for (int device = 0; device < traffic.devices; device++)
            append(&text, " %7lld", traffic.bytes[way][device]);
        append(&text, "\n");
    }
    return traffic.devices > 0 ? text : NULL;
}
