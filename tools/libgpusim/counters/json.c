/* The counters' keys in --report. */
#include "json.h"

#include "counts.h"

#include <stdlib.h>

static const char *const work_keys[WORK_COUNT] = {
    [WORK_GLOBAL_READS] = "global_reads",
    [WORK_GLOBAL_WRITES] = "global_writes",
    [WORK_SHARED_READS] = "shared_reads",
    [WORK_SHARED_WRITES] = "shared_writes",
    [WORK_DSMEM_READS] = "dsmem_reads",
    [WORK_DSMEM_WRITES] = "dsmem_writes",
    [WORK_ATOMICS] = "atomics",
    [WORK_FLOPS] = "flops",
    [WORK_ADDITIONS] = "additions",
};

static const struct {
    const char *key;
    enum space space;
    enum access_mode mode;
} traffic_keys[] = {
    {"global_load", SPACE_GLOBAL, ACCESS_READ},
    {"global_store", SPACE_GLOBAL, ACCESS_WRITE},
    {"global_atomic", SPACE_GLOBAL, ACCESS_ATOMIC},
    {"shared_load", SPACE_SHARED, ACCESS_READ},
    {"shared_store", SPACE_SHARED, ACCESS_WRITE},
    {"shared_atomic", SPACE_SHARED, ACCESS_ATOMIC},
    {"constant_load", SPACE_CONSTANT, ACCESS_READ},
    {"local_load", SPACE_LOCAL, ACCESS_READ},
    {"local_store", SPACE_LOCAL, ACCESS_WRITE},
};

json_t *dim_as_json(struct dim size)
{
    return json_pack("[III]", (json_int_t)size.x, (json_int_t)size.y,
                     (json_int_t)size.z);
}

json_t *text_as_json(const char *path)
{
    json_t *value = json_string(path);
    if (value)
        return value;
    char *ascii = text_of("%s", path);
    for (char *at = ascii; *at; at++)
        if (*at & 0x80)
            *at = '?';
    value = json_string(ascii);
    free(ascii);
    return value;
}

json_t *place_as_json(struct place place)
{
    json_t *file =
        place.file ? text_as_json(shown_path(place.file)) : json_null();
    return json_pack("{so si}", "file", file, "line", place.line);
}

static json_t *traffic_as_json(const struct traffic *traffic, enum space space)
{
    json_t *object = json_object();
    set_count(object, "requests", traffic->requests);
    if (space == SPACE_GLOBAL)
        set_count(object, "sectors", traffic->sectors);
    if (space == SPACE_SHARED) {
        set_count(object, "wavefronts", traffic->wavefronts);
        set_count(object, "conflicts", traffic->conflicts);
    }
    set_count(object, "bytes", traffic->bytes);
    return object;
}

/* With `sparse`, a kind of request that was never made has no key. */
static void set_counts(json_t *object, const struct counts *counts, bool sparse)
{
    for (size_t i = 0; i < COUNT_OF(traffic_keys); i++) {
        enum space space = traffic_keys[i].space;
        const struct traffic *traffic =
            &counts->traffic[space][traffic_keys[i].mode];
        if (traffic->requests || !sparse)
            json_object_set_new(object, traffic_keys[i].key,
                                traffic_as_json(traffic, space));
    }
    for (int work = 0; work < WORK_COUNT; work++)
        set_count(object, work_keys[work], counts->work[work]);
    set_count(object, "matrix_flops", counts->matrix_flops);
    set_count(object, "wgmma_flops", counts->wgmma_flops);
    set_count(object, "matrix_instructions", counts->matrix_instructions);
    set_count(object, "matrix_loads", counts->matrix_loads);
    set_count(object, "matrix_stores", counts->matrix_stores);
    set_count(object, "warp_instructions", counts->instructions);
    set_count(object, "own_instructions", counts->own_instructions);
    set_count(object, "bytes_in_flight", counts->bytes_in_flight);
    set_count(object, "active_lanes", counts->active_lanes);
    set_count(object, "branches", counts->branches);
    set_count(object, "divergent_branches", counts->divergent_branches);
    set_count(object, "barriers", counts->barriers);
    set_count(object, "bulk_loads", counts->bulk_copies[0]);
    set_count(object, "bulk_load_bytes", counts->bulk_bytes[0]);
    set_count(object, "bulk_stores", counts->bulk_copies[1]);
    set_count(object, "bulk_store_bytes", counts->bulk_bytes[1]);
}

static json_t *record_as_json(struct record record, const struct launch *launch)
{
    return json_pack("{sI so so}", "count", (json_int_t)record.count, "block",
                     dim_as_json(coordinates(record.block, launch->grid)),
                     "thread",
                     dim_as_json(coordinates(record.thread, launch->block)));
}

static json_t *peers_as_json(const struct remote_bytes *remote)
{
    json_t *peers = json_array();
    for (int device = 0; device < MAX_DEVICES; device++)
        if (remote->read[device] || remote->written[device])
            json_array_append_new(
                peers,
                json_pack("{si sI sI}", "device", device, "read_bytes",
                          (json_int_t)remote->read[device], "written_bytes",
                          (json_int_t)remote->written[device]));
    return peers;
}

void add_counts_to_report(const struct launch_counts *counts, json_t *object)
{
    set_counts(object, &counts->total, false);
    set_count(object, "footprint_bytes", footprint_bytes(&counts->touched));
    set_count(object, "device", counts->launch->sim->memory->device);
    set_count(object, "host_bytes", counts->remote.host);
    json_object_set_new(object, "peers", peers_as_json(&counts->remote));
    json_t *most = json_object();
    for (int work = 0; work < WORK_COUNT; work++)
        json_object_set_new(most, work_keys[work],
                            record_as_json(counts->most[work], counts->launch));
    json_object_set_new(object, "most", most);

    json_t *lines = json_array();
    for (size_t i = 0; i < counts->lines.count; i++) {
        const struct counts *line = counts->lines.items[i];
        json_t *entry = place_as_json(line->place);
        set_counts(entry, line, true);
        json_t *outcomes =
            line->branches ? outcomes_as_json(counts, line->place) : NULL;
        if (outcomes)
            json_object_set_new(entry, "branch_outcomes", outcomes);
        json_array_append_new(lines, entry);
    }
    json_object_set_new(object, "lines", lines);
}
