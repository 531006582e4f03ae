/* Launching a kernel. */
#include "launch.h"
#include "../channel/journal.h"
#include "capture.h"
#include "extents.h"

#include <stdlib.h>

enum { MAX_NESTED_LAUNCHES = 16 };

/* A launch's arguments are evaluated after its <<< >>>, and may launch too. */
static _Thread_local struct pushed {
    struct configuration configuration;
    struct call_site site;
} pushed[MAX_NESTED_LAUNCHES];
static _Thread_local int pushed_count;

static void run(const struct program *program,
                const struct configuration *wanted, void **arguments,
                const struct call_site *site)
{
    static const enum status statuses[] = {
        [GPUSIM_FINISHED] = SUCCESS,
        [GPUSIM_BAD_ADDRESS] = ILLEGAL_ADDRESS,
        [GPUSIM_MISALIGNED] = MISALIGNED_ADDRESS,
        [GPUSIM_ASSERTION] = ASSERTION_FAILED,
        [GPUSIM_TRAP] = LAUNCH_FAILURE,
        [GPUSIM_HANG] = LAUNCH_TIMEOUT,
    };
    lift_guards();
    begin_progress();
    struct work work = enqueue(wanted->stream);
    work.device = current_device();
    enum gpusim_outcome outcome =
        run_kernel(sim, program, wanted->grid, wanted->block, wanted->cluster,
                   wanted->shared, arguments);
    if (outcome == GPUSIM_UNSUPPORTED)
        stop_for_error();
    add_extents_as_uses(program, work, site);
    note_printing(program, work, site);
    if (!settings()->survives_faults ||
        (outcome != GPUSIM_BAD_ADDRESS && outcome != GPUSIM_MISALIGNED))
        set_fault(statuses[outcome], site);
}

enum status check_launch(const struct kernel_call *call, void **arguments)
{
    const struct program *program = call->kernel->program;
    const struct configuration *wanted = &call->wanted;
    char *reason = wrong_shape(wanted->grid, wanted->block);
    enum status status =
        reason && cuda_major() < 13 ? INVALID_CONFIGURATION : INVALID_VALUE;
    if (!reason)
        reason = too_demanding(program, wanted->block, wanted->shared,
                               dynamic_shared_limit(call->kernel));
    if (!reason && (reason = too_many_registers(call->kernel, wanted->block)))
        status = OUT_OF_RESOURCES;
    if (!reason &&
        (reason = refused_cluster(call->kernel, wanted->grid, wanted->cluster)))
        status = INVALID_CLUSTER;
    if (!reason)
        return program->kernel->parameters.count ? need(arguments) : SUCCESS;
    fail_launch(status, &call->site, program, reason);
    free(reason);
    return status;
}

void start_launch(const struct kernel_call *call, void **arguments)
{
    const struct program *program = call->kernel->program;
    /* A graph's kernel keeps its device, whichever stream launches the graph.
     */
    int before = turn_to_device(call->kernel->device);
    flush_output(sim, GPUSIM_PRINTF);
    struct configuration wanted = call->wanted;
    wanted.cluster = cluster_of(call->kernel, wanted.cluster);
    guard_inputs(call->kernel, arguments, true);
    if (!device_has_faulted())
        run(program, &wanted, arguments, &call->site);
    guard_inputs(call->kernel, arguments, false);
    remember_launch(call, arguments);
    record_kernel(program->name, &call->site);
    turn_to_device(before);
}

static enum status check_stream(const struct kernel_call *call)
{
    int device = device_of(call->wanted.stream);
    if (device == current_device())
        return SUCCESS;
    struct finding *finding = host_error(FINDING_WRONG_DEVICE);
    if (finding) {
        describe(finding,
                 "%s never ran, because its stream belongs to device %d and "
                 "the current device is %d (cudaErrorInvalidResourceHandle)",
                 call->kernel->program->name, device, current_device());
        advise(finding, "a stream belongs to the device that was current when "
                        "it was created; call cudaSetDevice before the launch");
    }
    return INVALID_HANDLE;
}

static enum status launch_kernel(const void *stub, struct configuration wanted,
                                 void **arguments)
{
    struct kernel_call call = {.wanted = wanted};
    capture_call_site(&call.site);
    enum status status = find_kernel(stub, &call.kernel);
    if (status || (status = find_stream(wanted.stream, &call.wanted.stream)) ||
        (status = check_stream(&call) ?: check_launch(&call, arguments)))
        return status;
    if (!is_captured(call.wanted.stream)) {
        start_launch(&call, arguments);
        return SUCCESS;
    }
    status = capture_task(call.wanted.stream, kernel_task(&call, arguments));
    if (status)
        blame_launch(&call.site, call.kernel->program);
    return status;
}

unsigned __cudaPushCallConfiguration(struct dim grid, struct dim block,
                                     size_t shared, struct stream *stream)
{
    if (pushed_count == MAX_NESTED_LAUNCHES)
        stop_unsupported((struct place){0},
                         "launches are nested more than %d deep",
                         MAX_NESTED_LAUNCHES);
    struct pushed *next = &pushed[pushed_count++];
    next->configuration =
        (struct configuration){grid, block, shared, stream, {0}};
    capture_call_site(&next->site);
    return 0;
}

enum status __cudaPopCallConfiguration(struct dim *grid, struct dim *block,
                                       size_t *shared, struct stream **stream)
{
    if (pushed_count == 0)
        return API(
            fail(MISSING_CONFIGURATION, "a kernel was called without <<< >>>"));
    const struct configuration *top = &pushed[--pushed_count].configuration;
    *grid = top->grid;
    *block = top->block;
    *shared = top->shared;
    *stream = top->stream;
    pin_call_site(&pushed[pushed_count].site);
    return SUCCESS;
}

enum status cudaLaunchKernel(const void *stub, struct dim grid,
                             struct dim block, void **arguments, size_t shared,
                             struct stream *stream)
{
    struct configuration wanted = {grid, block, shared, stream, {0}};
    enum status status = API(launch_kernel(stub, wanted, arguments));
    pin_call_site(NULL);
    return status;
}

/* CUDA 13 launches by a handle, for which the stub itself serves. */
enum status __cudaGetKernel(const void **handle, const void *stub)
{
    *handle = stub;
    return SUCCESS;
}

enum status __cudaLaunchKernel(const void *handle, struct dim grid,
                               struct dim block, void **arguments,
                               size_t shared, struct stream *stream)
{
    return cudaLaunchKernel(handle, grid, block, arguments, shared, stream);
}

enum status cudaLaunchKernelExC(const struct extended_launch *wanted,
                                const void *stub, void **arguments)
{
    return API(wanted
                   ? launch_kernel(stub, read_configuration(wanted), arguments)
                   : need(wanted));
}
