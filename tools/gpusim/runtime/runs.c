#include "../include/gpusim_runs.h"
#include "runtime.h"

static void garble(const struct access *access)
{
    bool reads = access->space == SPACE_SHARED && access->mode != ACCESS_WRITE;
    FOR_EACH_LANE (lane, reads ? access->lanes : 0)
        memset(bytes_of(access, lane), 0x4b, access->size);
}

void gpusimBeginRun(const struct gpusim_run *run)
{
    struct settings *chosen = settings();
    bool same_code = chosen->replacement && run->replacement &&
                     strcmp(chosen->replacement, run->replacement) == 0 &&
                     !chosen->twin == !run->twin;
    chosen->replaced_kernel = run->replaced_kernel;
    chosen->replacement = run->replacement;
    chosen->guards_inputs = run->guards_inputs;
    chosen->twin = run->twin;
    chosen->survives_faults = run->survives_faults;
    chosen->on_record = run->on_record;
    if (run->devices > 0)
        chosen->devices = LESSER(run->devices, MAX_DEVICES);
    sim->options.seed = run->seed;
    sim->options.max_steps = run->max_steps;
    set_tracing(sim, run->trace);
    if (sim->observers[SLOT_GARBLER].before_access)
        remove_observer(sim, SLOT_GARBLER);
    if (run->garble_shared)
        add_observer(sim, SLOT_GARBLER,
                     &(struct observer){.before_access = garble,
                                        .forbids_speculation = true});
    for (int device = 0; same_code && device < chosen->devices; device++)
        reset_variables(device);
    if (!same_code && run->replacement)
        forget_code();
}

bool gpusimIsClean(void)
{
    enum { ALLOCATIONS_OF_A_RUN = 16 };
    if (!memory_has_wide_gaps(sim->memory, ALLOCATIONS_OF_A_RUN))
        return false;
    const struct region *region;
    for (size_t i = 0; (region = memory_region(sim->memory, i)); i++)
        if (!region->freed && region->allocated_at)
            return false;
    return !any_finding_given() && !any_failure() && !has_several_streams() &&
           sim->printed.text.count == 0;
}
