/* What every call of the runtime has in common: the lock, and errors. */
#include "../channel/journal.h"
#include "runtime.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_IGNORED = 32 };

/* A failure that the program has shown no sign of noticing. */
struct failure {
    enum status status;
    struct call_site site;
    const char *call;
    const struct program *program; /* for a launch */
    char *reason;
};

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static _Thread_local enum status last_error;
static bool touched, forked_after_touch;
static const char *call_name;
static uint64_t call_count;
static int depth;
static struct failure failure; /* of the call in progress */
static bool already_reported;
static LIST(struct failure) ignored;
static enum status fault;
static bool fault_revealed;
static struct call_site faulty_launch;

static void in_forked_child(void)
{
    lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    forked_after_touch = touched;
    depth = 0;
    ignored.count = 0;
    fault = SUCCESS;
    /* It answers only for what it does itself. */
    *sim->findings = (struct findings){0};
    retire_uses(NULL);
}

static void at_exit(int status, void *unused)
{
    (void)unused;
    report_ignored_failures();
    if (status == 0 && !forked_after_touch && !fault &&
        !sim->findings->error_found) {
        report_lost_output();
        report_leaks();
        /* The judge fails an answer for any finding, and its puzzles ask only
         * that memory be freed. */
        if (!settings()->no_checks && !settings()->on_record) {
            report_leaked_graphs();
            report_leaked_executables();
        }
    }
    deliver_findings(sim);
    if (!forked_after_touch)
        gpusim_end_session(sim);
    if (sim->findings->error_found)
        exit_with_finding();
}

__attribute__((constructor)) static void start_runtime(void)
{
    pthread_atfork(NULL, NULL, in_forked_child);
    open_device();
}

/* A global object that frees memory may have been made before this library was
   loaded. A handler that is registered during exit still runs after it. */
__attribute__((destructor)) static void stop_runtime(void)
{
    on_exit(at_exit, NULL);
}

enum status enter_api(const char *name, bool needs_device)
{
    pthread_mutex_lock(&lock);
    if (depth++ == 0) {
        call_name = name;
        call_count++;
        turn_to_device(chosen_device());
        already_reported = false;
    }
    touched = true;
    if (forked_after_touch)
        return fail(NOT_INITIALIZED,
                    "this process was forked after its parent had used CUDA");
    return refuse_in_host_function(name)
               ?: needs_device && fault_revealed ? fault
                                                 : SUCCESS;
}

static void remember_failure(enum status status)
{
    /* Of the faults, only a trap may have no message of its own. */
    bool explained = status == fault &&
                     (status != LAUNCH_FAILURE || sim->findings->error_found);
    /* A program tries an update in order to learn whether it can be done. */
    if (already_reported || explained || status == UPDATE_FAILED ||
        settings()->no_checks || ignored.count == MAX_IGNORED) {
        free(failure.reason);
    } else {
        failure.status = status;
        failure.call = call_name;
        if (!failure.program)
            capture_call_site(&failure.site);
        PUSH(ignored, failure);
    }
    failure = (struct failure){0};
}

enum status leave_api(enum status status)
{
    if (sim->memory->out_of_addresses)
        stop_unsupported((struct place){0},
                         "the program has used up gpusim's addresses, after "
                         "%zu allocations",
                         sim->memory->regions.count);
    if (--depth == 0) {
        if (status != SUCCESS) {
            last_error = status;
            remember_failure(status);
        }
        deliver_findings(sim);
        place_guards();
    }
    pthread_mutex_unlock(&lock);
    return status;
}

const char *current_call(void)
{
    return call_name;
}

uint64_t calls_made(void)
{
    return call_count;
}

void lock_runtime(void)
{
    pthread_mutex_lock(&lock);
}

void unlock_runtime(void)
{
    pthread_mutex_unlock(&lock);
}

enum status fail(enum status status, const char *reason, ...)
{
    va_list arguments;
    va_start(arguments, reason);
    free(failure.reason);
    failure.reason = text_of_list(reason, arguments);
    va_end(arguments);
    return status;
}

void blame_launch(const struct call_site *site, const struct program *program)
{
    failure.site = *site;
    failure.program = program;
}

enum status fail_launch(enum status status, const struct call_site *site,
                        const struct program *program, const char *reason)
{
    blame_launch(site, program);
    return fail(status, "%s", reason);
}

enum status need(const void *pointer)
{
    return pointer ? SUCCESS
                   : fail(INVALID_VALUE, "it was given a null pointer");
}

enum status answer_with(int *where, int value)
{
    if (!where)
        return need(where);
    *where = value;
    return SUCCESS;
}

enum status check_flags(uint64_t flags, uint64_t known)
{
    unsigned long long unknown = flags & ~known;
    if (!unknown)
        return SUCCESS;
    return known ? fail(INVALID_VALUE, "%#llx is not one of its flags", unknown)
                 : fail(INVALID_VALUE, "its flags must be 0");
}

struct finding *host_error(enum finding_kind kind)
{
    if (settings()->no_checks)
        return NULL;
    struct call_site site;
    capture_call_site(&site);
    already_reported = true;
    return new_host_finding(sim, (struct identity){kind,
                                                   SEVERITY_ERROR,
                                                   host_place(&site),
                                                   {0},
                                                   (uintptr_t)call_name});
}

void set_fault(enum status status, const struct call_site *launch)
{
    fault = status;
    faulty_launch = *launch;
}

bool any_failure(void)
{
    return fault || last_error || ignored.count > 0;
}

bool device_has_faulted(void)
{
    return fault != SUCCESS;
}

enum status reveal_fault(void)
{
    fault_revealed = fault != SUCCESS;
    if (fault_revealed)
        flush_device_output();
    return fault;
}

static const char *error_text(enum status status, bool name)
{
#define AS_CASE(code, own, official, text)                                     \
    case code:                                                                 \
        return name ? #official : (text);
    switch (status) {
        RUNTIME_ERRORS(AS_CASE)
    }
    return "unrecognized error code";
}

static void report_failure(const struct failure *failed, bool was_noticed)
{
    /* A program may well test for these by the returned value alone. */
    bool expected =
        failed->status == OUT_OF_MEMORY || failed->status == NOT_INITIALIZED ||
        failed->status == INVALID_DEVICE || failed->status == PEER_ENABLED;
    struct place place = host_place(&failed->site);
    if (!place.file && failed->program)
        place = failed->program->kernel->place;
    struct finding *finding = new_host_finding(
        sim, (struct identity){FINDING_API_ERROR,
                               expected ? SEVERITY_WARNING : SEVERITY_ERROR,
                               place,
                               {0},
                               (uintptr_t)failed->call + failed->status});
    if (!finding)
        return;
    const char *name = error_text(failed->status, true);
    const char *reason =
        failed->reason ? failed->reason : error_text(failed->status, false);
    if (failed->program) {
        describe(finding, "%s never ran, because %s (%s)",
                 failed->program->name, reason, name);
        if (!was_noticed)
            advise(finding,
                   "the program did not notice: call cudaGetLastError() "
                   "after every launch");
    } else {
        describe(finding, "%s failed: %s (%s)", failed->call, reason, name);
        advise(finding, "check the value that every CUDA call returns");
    }
}

void leave_library(enum status status, const char *result)
{
    struct finding *finding = NULL;
    if (status && status != fault && result && !already_reported)
        finding = host_error(FINDING_API_ERROR);
    if (finding)
        describe(finding, "%s failed: %s (%s)", call_name,
                 failure.reason ?: error_text(status, false), result);
    free(failure.reason);
    failure = (struct failure){0};
    leave_api(SUCCESS);
}

void report_ignored_failures(void)
{
    FOR_EACH (failed, ignored)
        report_failure(failed, false);
    ignored.count = 0;
    if (!fault || fault_revealed || sim->findings->error_found ||
        settings()->no_checks)
        return;
    struct finding *finding =
        new_host_finding(sim, (struct identity){FINDING_API_ERROR,
                                                SEVERITY_ERROR,
                                                host_place(&faulty_launch),
                                                {0},
                                                0});
    if (!finding)
        return;
    describe(finding,
             "a kernel failed (%s), but the program ended without "
             "waiting for it",
             error_text(fault, true));
    advise(finding, "call cudaDeviceSynchronize(), and check what it returns");
}

/* A program that asks about an error has evidently noticed it. */
static enum status noticed(enum status status)
{
    pthread_mutex_lock(&lock);
    if (status != SUCCESS) {
        FOR_EACH (failed, ignored) {
            /* One that keeps its own records wants to know why, all the same.
             */
            if (failed->program && settings()->on_record)
                report_failure(failed, true);
            free(failed->reason);
        }
        ignored.count = 0;
    }
    pthread_mutex_unlock(&lock);
    return status;
}

enum status cudaPeekAtLastError(void)
{
    return noticed(fault_revealed && fault ? fault : last_error);
}

enum status cudaGetLastError(void)
{
    enum status status = cudaPeekAtLastError();
    last_error = SUCCESS;
    return status;
}

const char *cudaGetErrorName(enum status status)
{
    return error_text(noticed(status), true);
}

const char *cudaGetErrorString(enum status status)
{
    return error_text(noticed(status), false);
}
