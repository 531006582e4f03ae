/* The command's options, carried to the runtime in the environment. */
#ifndef GPUSIM_SETTINGS_H
#define GPUSIM_SETTINGS_H

#include "../../base/models.h"
#include "../../base/util.h"
#include "../../libgpusim/include/gpusim.h"

/* What NVTX is told to load. The loader answers with the stand-in runtime. */
#define NVTX_TOOL "libgpusim-nvtx.so"

struct settings {
    bool no_checks;
    bool report; /* whether launches go into the journal */
    bool timeline;
    bool trace;
    unsigned counters; /* the groups to print */
    const struct model *model;
    bool model_chosen; /* with --gpu */
    uint64_t seed;     /* 0 runs blocks and warps in order */
    uint64_t max_steps;
    int devices;
    const char *replaced_kernel, *replacement; /* or NULL */
    /* Set by a program that wants its own records, in place of the command. */
    void (*on_record)(const char *key, const char *json);
    bool survives_faults; /* likewise: see gpusim_runs.h */
    bool guards_inputs;   /* likewise */
    const char *twin;     /* likewise */
};

struct settings default_settings(void);
void export_settings(const struct settings *chosen);

/* What the command exported, or the defaults. */
struct settings *settings(void);

#endif
