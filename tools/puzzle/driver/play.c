/* What an element holds, and whether that is right, is left to the harness. */
#include "play.h"

#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

/* Warp instructions in a block. The book's small cases need a few thousand. */
enum { MAX_STEPS = 5000000, LARGE_STEPS = 50000000, BRIEF_STEPS = 20000 };

_Static_assert((int)FIRST_FUZZED_CASE == FIRST_FUZZED &&
                   (int)PATTERNED_CASES == PATTERNED &&
                   (int)FUZZED_CASES == FUZZED,
               "the judge and the harness agree");

FILE *records;

/* Flushed, since the process may end at any moment. */
static void record(const char *key, const char *json)
{
    fprintf(records, "%s %s%c", key, json, 0);
    fflush(records);
}

static void record_object(const char *key, json_t *object)
{
    char *json = json_dumps(object, JSON_COMPACT);
    record(key, json ?: "{}");
    free(json);
    json_decref(object);
}

static json_t *budget_as_json(const struct budget *b)
{
    json_t *limits = json_array(), *rates = json_array();
    for (const struct limit *l = b->limits;
         l < b->limits + COUNT_OF(b->limits) && l->count; l++)
        json_array_append_new(
            limits, json_pack("[sis]", l->count, l->most, l->what ?: l->count));
    for (const struct rate *r = b->rates;
         r < b->rates + COUNT_OF(b->rates) && r->count; r++)
        json_array_append_new(rates,
                              json_pack("[ffssss]", r->least, r->most, r->count,
                                        r->per ?: "", r->what ?: r->count,
                                        r->advice ?: ""));
    return json_pack(
        "{si si si si si si si si si si si si so so s{si si si} s{si si}}",
        "reads", b->reads, "writes", b->writes, "flops", b->flops, "blocks",
        b->blocks, "via_shared", b->via_shared, "own_index", b->own_index,
        "no_divergence", b->no_divergence, "touch_once", b->touch_once,
        "write_first", b->write_first, "fenced", b->fenced, "by_ticket",
        b->by_ticket, "optimised", b->optimised, "limits", limits, "rates",
        rates, "pipeline", "bytes", b->pipeline.bytes, "percent",
        b->pipeline.percent, "warm_up", b->pipeline.warm_up, "resources",
        "registers", b->resources.registers, "shared_bytes",
        b->resources.shared_bytes);
}

static json_t *with_host_limits(json_t *json, const struct budget *b)
{
    json_object_set_new(json, "threads", json_integer(b->threads));
    json_object_set_new(json, "hands_over", json_integer(b->hands_over));
    json_object_set_new(json, "updates", json_integer(b->updates));
    json_object_set_new(json, "graphs",
                        json_pack("{si si si si}", "written", b->graphs.written,
                                  "kernels", b->graphs.kernels, "outside",
                                  b->graphs.outside, "builds",
                                  b->graphs.builds));
    json_object_set_new(json, "exchange",
                        json_pack("{si si}", "host", b->exchange.host, "each",
                                  b->exchange.each));
    return json;
}

static void record_results(const struct trial *t)
{
    json_t *arrays = json_array();
    for (const struct array *a = t->arrays; a < t->arrays + t->count; a++)
        json_array_append_new(arrays, json_pack("[siii]", a->name, a->rows,
                                                a->cols, a->expected != NULL));
    record_object(
        "results",
        json_pack("{so so}", "budget",
                  with_host_limits(budget_as_json(&t->budget), &t->budget),
                  "arrays", arrays));
    __typeof__(&look_at) look = LOADED(look_at);
    for (const struct array *a = t->arrays; a < t->arrays + t->count; a++) {
        for (int i = 0; i < a->rows * a->cols; i++) {
            struct cell cell = look(a, i);
            struct result_cell result = {cell.actual, cell.expected,
                                         cell.written, cell.right};
            fwrite_unlocked(&result, sizeof result, 1, records);
        }
    }
}

/* All zeros if there is no such case. */
static struct size size_of(unsigned number, unsigned seed)
{
    return LOADED(has_case)(number)
               ? LOADED(size_of_case)((int)number - 1, seed)
               : (struct size){0};
}

/* The judge treats a sweep's cases as it does the large ones. */
static bool is_large(struct size s)
{
    return s.large || s.sweep > 0;
}

/* False if there is no such case. */
static bool record_case(struct play play)
{
    int count = LOADED(count_cases)();
    struct size s = size_of(play.number, play.seed);
    json_t *large = json_array();
    __typeof__(&size_of_case) size = LOADED(size_of_case);
    for (int i = 0; i < count; i++)
        json_array_append_new(large,
                              json_boolean(is_large(size(i, play.seed))));
    record_object("case", json_pack("{so sb sb si ss ss*}", "large", large,
                                    "sweep", s.sweep > 0, "fuzzes",
                                    LOADED(has_case)(FIRST_FUZZED), "random",
                                    s.fill == RANDOM, "sizes",
                                    LOADED(sizes_in_words)(s), "what", s.what));
    return s.fill != 0;
}

int steps_for(struct play play)
{
    bool large = is_large(size_of(play.number, play.seed));
    return play.brief ? BRIEF_STEPS : large ? LARGE_STEPS : MAX_STEPS;
}

void play_one(struct play play, const char *kernel)
{
    const char *ptx = play.optimised ? "optimised.ptx" : "answer.ptx";
    bool has_twin = !play.optimised && access("twin.ptx", R_OK) == 0;
    LOADED(gpusimBeginRun)
    (&(struct gpusim_run){.seed = play.order,
                          .max_steps = steps_for(play),
                          .trace = play.trace,
                          .devices = size_of(play.number, play.seed).devices,
                          .garble_shared = play.garble_shared,
                          .survives_faults = play.survives_faults,
                          .replaced_kernel = kernel,
                          .replacement = kernel ? ptx : NULL,
                          .guards_inputs = kernel != NULL,
                          .twin = has_twin ? "twin.ptx" : NULL,
                          .on_record = record});
    if (!record_case(play))
        return;
    struct trial t = LOADED(play_case)((int)play.number - 1, play.seed);
    record_results(&t);
    LOADED(free_trial)(&t);
}
