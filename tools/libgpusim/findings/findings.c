#include "findings.h"

#include "../executor/speculation.h"

#include <stdlib.h>

struct finding {
    struct identity identity;
    const char *message, *advice, *advice_without_atomics;
    LIST(struct gpusim_remark) notes;
    LIST(char *) phrases; /* all its text */
    uint64_t count, delivered;
    suspicions bit;   /* until it is confirmed */
    const char *cure; /* while the value to pad with may change */
    const char *padding;
    bool previewed;
};

static const char *const kind_names[] = {
    [FINDING_OUT_OF_BOUNDS] = "out-of-bounds",
    [FINDING_MISALIGNED] = "misaligned",
    [FINDING_USE_AFTER_FREE] = "use-after-free",
    [FINDING_RACE] = "race",
    [FINDING_UNINITIALIZED] = "uninitialized",
    [FINDING_BARRIER_DIVERGENCE] = "barrier-divergence",
    [FINDING_WARP_MASK] = "warp-mask",
    [FINDING_HOST_POINTER] = "host-pointer",
    [FINDING_DEVICE_POINTER] = "device-pointer",
    [FINDING_API_ERROR] = "api-error",
    [FINDING_HANG] = "hang",
    [FINDING_LEAK] = "leak",
    [FINDING_NOT_FINITE] = "not-finite",
    [FINDING_WRONG_DEVICE] = "wrong-device",
    [FINDING_READ_ONLY] = "read-only",
};

static bool is_repeat(const struct identity *a, const struct identity *b)
{
    if (a->kind != b->kind || a->severity != b->severity ||
        a->variety != b->variety)
        return false;
    return (same_place(a->place, b->place) && same_place(a->other, b->other)) ||
           (same_place(a->place, b->other) && same_place(a->other, b->place));
}

static struct finding *count_finding(struct findings *findings,
                                     struct identity identity)
{
    FOR_EACH (known, findings->all) {
        if (is_repeat(&(*known)->identity, &identity)) {
            (*known)->count++;
            return *known;
        }
    }
    struct finding *finding = NEW(struct finding, 1);
    finding->identity = identity;
    finding->count = 1;
    PUSH(findings->all, finding);
    return finding;
}

static void confirm(struct findings *findings, struct finding *finding)
{
    findings->still_open &= ~finding->bit;
    finding->bit = 0;
    findings->error_found |= finding->identity.severity == SEVERITY_ERROR;
}

struct finding *new_host_finding(struct gpusim *sim, struct identity identity)
{
    struct finding *finding = count_finding(sim->findings, identity);
    confirm(sim->findings, finding);
    return finding->count == 1 ? finding : NULL;
}

struct finding *new_finding(struct launch *launch, struct identity identity)
{
    return stop_speculating(launch) ? NULL
                                    : new_host_finding(launch->sim, identity);
}

struct finding *new_suspicion(struct launch *launch, struct identity identity,
                              suspicions *which)
{
    *which = 0;
    if (stop_speculating(launch))
        return NULL;
    struct findings *findings = launch->sim->findings;
    struct finding *finding = count_finding(findings, identity);
    if (finding->count == 1) {
        /* Once the bits run out, a suspicion is as good as a finding. */
        finding->bit = findings->given_out + 1;
        findings->given_out |= finding->bit;
        findings->still_open |= finding->bit;
    }
    *which = finding->bit;
    if (!finding->bit)
        confirm(findings, finding);
    return finding->count == 1 ? finding : NULL;
}

void confirm_suspicions(const struct step *step, suspicions which)
{
    struct findings *findings = launch_of(step)->sim->findings;
    if (!(which & findings->still_open))
        return;
    FOR_EACH (each, findings->all)
        if ((*each)->bit & which)
            confirm(findings, *each);
}

static void free_finding(struct finding *finding)
{
    FOR_EACH (text, finding->phrases)
        free(*text);
    free(finding->phrases.items);
    free(finding->notes.items);
    free(finding);
}

void free_findings(struct findings *findings)
{
    FOR_EACH (each, findings->all)
        free_finding(*each);
    free(findings->all.items);
    free(findings);
}

void drop_suspicions(struct findings *findings)
{
    size_t kept = 0;
    FOR_EACH (each, findings->all) {
        if ((*each)->bit)
            free_finding(*each);
        else
            findings->all.items[kept++] = *each;
    }
    findings->all.count = kept;
    findings->given_out = findings->still_open = 0;
}

#define FORMAT_INTO(text, finding, pattern)                                    \
    do {                                                                       \
        va_list arguments;                                                     \
        va_start(arguments, pattern);                                          \
        PUSH((finding)->phrases, text_of_list(pattern, arguments));            \
        va_end(arguments);                                                     \
        (text) = (finding)->phrases.items[(finding)->phrases.count - 1];       \
    } while (0)

void describe(struct finding *finding, const char *pattern, ...)
{
    FORMAT_INTO(finding->message, finding, pattern);
}

void advise(struct finding *finding, const char *pattern, ...)
{
    FORMAT_INTO(finding->advice, finding, pattern);
}

void advise_without_atomics(struct finding *finding, const char *pattern, ...)
{
    FORMAT_INTO(finding->advice_without_atomics, finding, pattern);
}

void advise_padding(struct finding *finding, const char *cure)
{
    finding->cure = cure;
    advise(finding, "%s 0", cure);
}

void fit_padding(const struct step *step, suspicions which, const char *value,
                 bool for_good)
{
    FOR_EACH (each, launch_of(step)->sim->findings->all) {
        struct finding *finding = *each;
        if (!(finding->bit & which) || !finding->cure)
            continue;
        if (finding->padding != value)
            advise(finding, "%s %s", finding->cure, finding->padding = value);
        if (for_good)
            finding->cure = NULL;
    }
}

void add_note(struct finding *finding, struct place place, const char *pattern,
              ...)
{
    struct gpusim_remark note = {place.file, place.line, NULL};
    if (!place.file)
        return;
    FORMAT_INTO(note.text, finding, pattern);
    PUSH(finding->notes, note);
}

void note_caller(struct finding *finding, const struct step *step)
{
    const struct instruction *call = finding ? wrapper_call(step) : NULL;
    if (call)
        add_note(finding, call->place, "the call that led to line %d",
                 step->instruction->place.line);
}

const char *phrase(struct finding *finding, const char *pattern, ...)
{
    const char *text;
    FORMAT_INTO(text, finding, pattern);
    return text;
}

/* A read that loses a race finds nothing written, and racing writes sometimes
   agree. Reporting these too would distract from the race. */
static bool follows_from_race(const struct findings *findings,
                              const struct identity *identity)
{
    if (identity->kind != FINDING_UNINITIALIZED &&
        (identity->kind != FINDING_RACE ||
         identity->severity == SEVERITY_ERROR))
        return false;
    FOR_EACH (each, findings->all) {
        const struct identity *race = &(*each)->identity;
        if (race->kind == FINDING_RACE && race->severity == SEVERITY_ERROR &&
            race->variety == identity->variety &&
            (same_place(race->place, identity->place) ||
             same_place(race->other, identity->place)))
            return true;
    }
    return false;
}

static struct gpusim_finding as_told(const struct finding *finding)
{
    const struct identity *identity = &finding->identity;
    return (struct gpusim_finding){
        kind_names[identity->kind],
        identity->severity == SEVERITY_ERROR,
        {identity->place.file, identity->place.line, finding->message},
        finding->notes.items,
        finding->notes.count,
        finding->advice,
        finding->count,
        finding->delivered,
        finding->advice_without_atomics};
}

bool preview_finding(struct findings *findings, struct gpusim_finding *told)
{
    FOR_EACH (each, findings->all) {
        struct finding *finding = *each;
        if (finding->previewed || finding->delivered || finding->bit)
            continue;
        finding->previewed = true;
        *told = as_told(finding);
        if (!follows_from_race(findings, &finding->identity))
            return true;
    }
    return false;
}

void deliver_findings(struct gpusim *sim)
{
    FOR_EACH (each, sim->findings->all) {
        struct finding *finding = *each;
        struct identity *identity = &finding->identity;
        if (finding->delivered == finding->count ||
            (!finding->delivered && follows_from_race(sim->findings, identity)))
            continue;
        struct gpusim_finding told = as_told(finding);
        finding->delivered = finding->count;
        if (sim->options.on_finding)
            sim->options.on_finding(sim->options.context, &told);
    }
}
