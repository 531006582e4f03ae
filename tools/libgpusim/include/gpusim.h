/* libgpusim runs PTX on the CPU, and finds the bugs in it.

   Each `struct gpusim` is a device of its own, to be used by one thread at a
   time. The library prints nothing: what it has to say goes to the callbacks.
   It ends the process only when the host's memory runs out. */
#ifndef GPUSIM_H
#define GPUSIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct gpusim;
struct gpusim_module;
struct gpusim_kernel;

/* A line of source, whose file is NULL if it is not known, and what is said of
   it. */
struct gpusim_remark {
    const char *file;
    int line;
    const char *text;
};

struct gpusim_finding {
    const char *kind; /* "race", "out-of-bounds" and so on */
    bool is_error;    /* or else a warning */
    struct gpusim_remark message;
    const struct gpusim_remark *notes;
    size_t note_count;
    const char *advice; /* may be NULL */
    /* Repeats fold into one finding, which is given again when it has grown. */
    uint64_t count, count_before;
    /* NULL unless the advice suggests an atomic. */
    const char *advice_without_atomics;
};

/* docs/counters.md describes the tables and the JSON. */
enum gpusim_text {
    GPUSIM_PRINTF,     /* what a kernel printed */
    GPUSIM_ASSERTIONS, /* the messages of its failed assertions */
    GPUSIM_TABLES,     /* a launch's counts, for people */
    GPUSIM_COUNTS,     /* the same as a JSON object, as in the report */
    GPUSIM_TRACE,      /* a launch's accesses, as a JSON object */
    GPUSIM_NOTE,       /* a line about the run itself */
    GPUSIM_DEBUGGER,   /* whole lines of what the debugger says */
};

enum gpusim_table {
    GPUSIM_TABLE_THREAD = 1 << 0,
    GPUSIM_TABLE_WARPS = 1 << 1,
    GPUSIM_TABLE_MEMORY = 1 << 2,
    GPUSIM_TABLE_LINES = 1 << 3,
};

/* This limit is raised for a loop that is seen to be nearing its end. */
#define GPUSIM_DEFAULT_MAX_STEPS 50000000

/* Every member may be left as zero. */
struct gpusim_options {
    const char *model;  /* "h100", the default, "t4" and so on */
    uint64_t seed;      /* shuffles blocks and warps; 0 runs them in order */
    uint64_t max_steps; /* warp instructions after which a block has hung */
    unsigned threads;   /* of the host; by default, one for each core */
    bool no_checks;     /* find only what stops a kernel */
    bool counts, trace; /* whether to give those texts */
    unsigned tables;    /* which to give */

    /* What these are given lasts only for the call. */
    void (*on_finding)(void *context, const struct gpusim_finding *finding);
    void (*on_text)(void *context, enum gpusim_text kind, const char *text,
                    size_t length);
    void *context;

    /* Turns the debugger on. It stops before the first launch and wherever it
       is told to, and calls this for each command of docs/debugger.md, until
       one lets the kernel go on. NULL from it is `quit`. */
    const char *(*on_command)(void *context);
    /* Asks for the program to be run again from its start, by a device that has
       this text as `restarted`. It returns only if it cannot. */
    void (*on_restart)(void *context, const char *restarted);
    const char *restarted;
};

/* NULL if there is no such model. */
struct gpusim *gpusim_open(const struct gpusim_options *options);

/* Frees the device and its memory. The code of its modules is not freed. */
void gpusim_close(struct gpusim *sim);

/* Why the last call that failed did so. */
struct gpusim_remark gpusim_error(const struct gpusim *sim);

/* Reads PTX, and gives its variables their memory. NULL on failure. */
struct gpusim_module *gpusim_load(struct gpusim *sim, const char *ptx);

/* By its mangled name, or as the source spells it. NULL on failure. */
struct gpusim_kernel *gpusim_find_kernel(struct gpusim *sim,
                                         struct gpusim_module *module,
                                         const char *name);

/* Gives a device address, or 0 on failure. */
uint64_t gpusim_allocate(struct gpusim *sim, size_t size);

/* Each fails unless the bytes lie within one living allocation. */
bool gpusim_free(struct gpusim *sim, uint64_t address);
bool gpusim_write(struct gpusim *sim, uint64_t to, const void *from,
                  size_t size);
bool gpusim_read(struct gpusim *sim, void *to, uint64_t from, size_t size);

struct gpusim_dim {
    uint32_t x, y, z;
};

enum gpusim_outcome {
    GPUSIM_FINISHED,
    GPUSIM_BAD_ADDRESS,
    GPUSIM_MISALIGNED,
    GPUSIM_ASSERTION,
    GPUSIM_TRAP,
    GPUSIM_HANG,
    /* For these two, see gpusim_error. */
    GPUSIM_UNSUPPORTED,
    GPUSIM_BAD_LAUNCH,
};

/* Runs the kernel to its end. `arguments` points to each of its arguments, as
   for cudaLaunchKernel. A kernel may finish and still draw findings. */
enum gpusim_outcome gpusim_launch(struct gpusim *sim,
                                  struct gpusim_kernel *kernel,
                                  struct gpusim_dim grid,
                                  struct gpusim_dim block, size_t shared_bytes,
                                  void **arguments);

/* Has the debugger stop at the next instruction, or gives false if it has no
   kernel to stop. It may be called from a signal's handler. */
bool gpusim_interrupt(struct gpusim *sim);

/* Tells the debugger that the program is over, so that `run` may be asked for.
 */
void gpusim_end_session(struct gpusim *sim);

#endif
