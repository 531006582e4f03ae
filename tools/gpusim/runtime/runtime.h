/* What the files of the stand-in runtime share.

   Work is done at once, in the order of the calls. Streams only record what a
   GPU would have left unordered, so that a program which relies on it can be
   told. */
#ifndef GPUSIM_RUNTIME_H
#define GPUSIM_RUNTIME_H

#include "../../libgpusim/api/api.h"
#include "../channel/settings.h"
#include "abi.h"

/* calls.c. An entry point is `return API(work)`, which takes the lock, refuses
   the call if the device has faulted, and records the result as the last
   error. A query is answered even after a fault. */
#define API(work) leave_api(enter_api(__func__, true) ?: (work))
#define QUERY(work) leave_api(enter_api(__func__, false) ?: (work))

/* Entry points may call one another. The outermost names the call, and alone
   records its result. */
#define API_AS(name, work) leave_api(enter_api(name, true) ?: (work))

enum status enter_api(const char *name, bool needs_device);
enum status leave_api(enum status status);
const char *current_call(void);
uint64_t calls_made(void);

/* For what uses the runtime's state and is no call of CUDA. */
void lock_runtime(void);
void unlock_runtime(void);

/* Ends a call of cuBLAS or NCCL, which leaves the last error alone. Nothing
   shows whether the program looks at the result, so a failure is reported at
   once, if it is given the result's name. */
void leave_library(enum status status, const char *result);

/* Returns the status, and keeps the reason in case the program ignores it. */
enum status fail(enum status status, const char *reason, ...) PRINTF_LIKE(2);
enum status fail_launch(enum status status, const struct call_site *site,
                        const struct program *program, const char *reason);
/* Says that the failure just given was that of a launch. */
void blame_launch(const struct call_site *site, const struct program *program);
enum status need(const void *pointer);
enum status answer_with(int *where, int value);
enum status check_flags(uint64_t flags, uint64_t known);

/* An error at the host's call, or NULL for a repeat or under --no-checks. */
struct finding *host_error(enum finding_kind kind);

/* A kernel's fault shows at the next synchronisation, and then for ever. */
void set_fault(enum status status, const struct call_site *launch);
bool device_has_faulted(void);
bool any_failure(void);
enum status reveal_fault(void);

/* device.c */
int cuda_major(void);

/* devices.c. Each call begins on the device that its thread has chosen, and
   may turn to another for the rest of the call. */
enum status check_device(int device);
int chosen_device(void);
int current_device(void);
/* Returns the one that was current. */
int turn_to_device(int device);

/* process.c */
_Noreturn void exit_with_finding(void);
void report_ignored_failures(void);
void watch_host_faults(void);

/* messages.c */
extern struct gpusim *sim;
void open_device(void);
bool any_finding_given(void);
/* Sends an object to the gpusim command, and frees it. */
struct json_t;
void record_in_journal(const char *key, struct json_t *object);
/* Stops the process with the library's last error. */
_Noreturn void stop_for_error(void);

/* host_place.c: where the host program is, and that as a line of its source,
   which is known only if it was compiled with -g. */
void capture_call_site(struct call_site *site);
void capture_fault_site(struct call_site *site); /* in a signal's handler */
struct place host_place(const struct call_site *site);
/* Makes this the thread's call site until it is given NULL. */
void pin_call_site(const struct call_site *site);

/* terminal.c: turns the debugger on, under --debug. */
void offer_terminal(struct gpusim_options *options);

/* modules.c */
struct kernel {
    const void *stub; /* the host function that stands for it */
    struct module *module;
    const char *name;
    struct program *program;
    int max_dynamic_shared; /* -1 until the program opts in */
    int carveout, cluster_policy;
    struct dim cluster; /* as cudaFuncSetAttribute has required */
    bool large_clusters;
    int device; /* each has its own copy of the code and the variables */
};

enum status find_kernel(const void *stub, struct kernel **kernel);
enum status find_variable(const void *symbol, struct region **region);
void reset_variables(int device);
/* Each module is read again when it is next needed. */
void forget_code(void);

/* printing.c */
void flush_device_output(void);
void report_lost_output(void);

/* progress.c */
void begin_progress(void);
void show_progress(struct block *block);

/* callbacks.c */
enum status refuse_in_host_function(const char *call);

/* host_heap.c */
void watch_host_heap(void);

/* allocation.c */
enum status allocate_memory(void **pointer, size_t size, enum origin origin);
enum status allocate_now(void **pointer, size_t size, enum origin origin);
/* `before` is the work that a queued free follows, and NULL for any other. */
struct clock;
enum status free_memory(void *pointer, bool pinned, const struct clock *before);
void release_allocations(void);
void report_leaks(void);

/* graph.c and graph_launch.c. A reset excuses the graphs made before it. */
void report_leaked_graphs(void);
void report_leaked_executables(void);
void excuse_graphs(void);

/* order.c and streams.c. A clock holds the last work of each stream that is
   known to be done. Streams beyond this many share entries, and so seem more
   ordered. */
enum { STREAM_SLOTS = 64 };

struct clock {
    uint64_t done[STREAM_SLOTS];
};

struct stream;

/* A piece of queued work, and what must be done before it starts. */
struct work {
    int slot;
    uint64_t tick;
    const struct clock *after;
    int device;
};

static inline bool is_done(struct work work, const struct clock *known)
{
    return work.tick <= known->done[work.slot];
}

enum status find_stream(struct stream *handle, struct stream **stream);
struct work enqueue(struct stream *stream);
enum status wait_for_stream(struct stream *stream);
enum status wait_for_device(void);
enum status wait_for_all_devices(void);
int device_of(const struct stream *stream);
/* Also true if there are several devices. */
bool has_several_streams(void);

/* What cudaDeviceReset destroys, of the current device. */
void destroy_streams(void);
void destroy_events(void);
void destroy_arrays(void);
void forget_side_streams(void);
void forget_queries(void);

/* queue.c */
void record_kernel(const char *name, const struct call_site *site);

/* hazards.c */
void retire_uses(const struct clock *known);
void lift_guards(void);
void place_guards(void);
/* Returns whether the address was guarded, and can now be touched. */
bool touched_guard(uint64_t address, const struct call_site *site);

static inline void *as_pointer(uint64_t address)
{
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
