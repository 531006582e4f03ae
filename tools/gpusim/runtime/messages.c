/* Opens the process's simulator, and passes on what it has to say: to the
   terminal, and to the gpusim command. */
#include "../../libgpusim/counters/json.h"
#include "../channel/journal.h"
#include "../channel/spool.h"
#include "extents.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

struct gpusim *sim;
static bool finding_given;

static void print_line(struct gpusim_remark at, const char *label,
                       const char *text)
{
    if (at.file)
        fprintf(stderr, "%s:%d: %s: %s\n", shown_path(at.file), at.line, label,
                text);
    else
        fprintf(stderr, "%s: %s: %s\n", program_invocation_short_name, label,
                text);
}

static void print_finding(const struct gpusim_finding *finding)
{
    static bool said_how;
    struct gpusim_remark at = finding->message;
    char label[40], repeats[64];
    snprintf(label, sizeof label, "%s: %s",
             finding->is_error ? "error" : "warning", finding->kind);
    snprintf(repeats, sizeof repeats,
             "this happened %" PRIu64 " times; the first is shown",
             finding->count);
    fflush(stdout);
    print_line(at, label, at.text);
    for (size_t i = 0; i < finding->note_count; i++)
        print_line(finding->notes[i], "note", finding->notes[i].text);
    if (finding->count > 1)
        print_line(at, "note", repeats);
    if (finding->advice)
        print_line(at, "note", finding->advice);
    if (!at.file && !said_how)
        print_line(at, "note", "compile with -g -G to see source lines here");
    said_how |= !at.file;
}

static void record(const char *key, const char *json)
{
    if (settings()->on_record) {
        settings()->on_record(key, json);
        return;
    }
    char *line = text_of("{\"%s\":%s}", key, json);
    journal_append(line);
    free(line);
}

void record_in_journal(const char *key, json_t *object)
{
    char *json = json_dumps(object, JSON_COMPACT);
    if (json)
        record(key, json);
    free(json);
    json_decref(object);
}

bool any_finding_given(void)
{
    return finding_given;
}

static json_t *remark_as_json(json_t *object, struct gpusim_remark remark)
{
    json_object_set_new(
        object, "file",
        text_as_json(remark.file ? shown_path(remark.file) : ""));
    set_count(object, "line", remark.line);
    json_object_set_new(object, "message", text_as_json(remark.text));
    return object;
}

/* The command adds up the counts of findings that are otherwise equal. */
static void on_finding(void *context, const struct gpusim_finding *finding)
{
    (void)context;
    finding_given = true;
    if (finding->count_before == 0 && !settings()->on_record)
        print_finding(finding);
    json_t *notes = json_array();
    for (size_t i = 0; i < finding->note_count; i++)
        json_array_append_new(notes,
                              remark_as_json(json_object(), finding->notes[i]));
    json_t *object = json_pack("{ss ss}", "kind", finding->kind, "severity",
                               finding->is_error ? "error" : "warning");
    remark_as_json(object, finding->message);
    json_object_set_new(object, "notes", notes);
    json_object_set_new(object, "advice", text_as_json(finding->advice ?: ""));
    if (finding->advice_without_atomics)
        json_object_set_new(object, "advice_without_atomics",
                            text_as_json(finding->advice_without_atomics));
    set_count(object, "count", finding->count - finding->count_before);
    record_in_journal("finding", object);
}

static void on_text(void *context, enum gpusim_text kind, const char *text,
                    size_t length)
{
    (void)context;
    if (kind == GPUSIM_COUNTS) {
        record("launch", text);
    } else if (kind == GPUSIM_TRACE && settings()->on_record) {
        record("trace", text);
    } else if (kind == GPUSIM_TRACE) {
        if (!append_to_spool(text, length))
            stop_unsupported((struct place){0}, "the trace cannot be kept: %s",
                             strerror(errno));
    } else {
        /* Where both streams go to one file, they keep their order. */
        FILE *stream =
            kind == GPUSIM_PRINTF || kind == GPUSIM_DEBUGGER ? stdout : stderr;
        fflush(stdout);
        fputs(kind == GPUSIM_NOTE ? "gpusim: note: " : "", stream);
        fwrite(text, 1, length, stream);
        fflush(stream);
    }
}

void open_device(void)
{
    const char *threads = getenv("GPUSIM_THREADS");
    long count = threads ? strtol(threads, NULL, 10) : 0;
    struct gpusim_options options = {
        .model = settings()->model->key,
        .seed = settings()->seed,
        .max_steps = settings()->max_steps,
        .threads = (unsigned)LESSER(GREATER(count, 0), UINT16_MAX),
        .no_checks = settings()->no_checks,
        .counts = settings()->report,
        .trace = settings()->trace,
        .tables = settings()->counters,
        .on_finding = on_finding,
        .on_text = on_text,
    };
    offer_terminal(&options);
    sim = gpusim_open(&options);
    sim->capture_call_site = capture_call_site;
    sim->host_place = host_place;
    struct observer client =
        settings()->no_checks ? (struct observer){0} : extents_observer;
    client.block_end = options.on_command ? NULL : show_progress;
    client.block_goes_on = client.block_end;
    add_observer(sim, SLOT_CLIENT, &client);
    watch_host_heap();
}

void stop_for_error(void)
{
    stop_unsupported(sim->error_place, "%s", sim->error);
}
