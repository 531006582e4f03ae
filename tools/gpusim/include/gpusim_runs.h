/* Lets a program on gpusim make several runs in one process, and be told of
   each itself. The stand-in runtime exports these; find them with dlsym. */
#ifndef GPUSIM_RUNS_H
#define GPUSIM_RUNS_H

#include <stdbool.h>
#include <stdint.h>

/* The first three stand for the options of the same names. */
struct gpusim_run {
    uint64_t seed, max_steps;
    bool trace;
    bool garble_shared; /* whatever is read from shared memory is wrong */
    const char *replaced_kernel, *replacement; /* or NULL; to be kept */
    /* Takes the place of the report and the trace, and of printing findings.
       The key is "finding", "launch", "work", "graph" or "trace". */
    void (*on_record)(const char *key, const char *json);
    int devices;          /* as --devices; 0 leaves the number as it is */
    bool survives_faults; /* a bad address stops its thread, and nothing else */
    /* For a replacement that NVRTC made: a file of the same code with its
       shared variables made local, which gives their types. Or NULL. */
    const char *twin;
    /* A kernel may not write what it is passed only as a pointer to const. */
    bool guards_inputs;
};

/* Gives device variables their first values again. */
void gpusimBeginRun(const struct gpusim_run *run);

/* Whether the runs have left nothing behind that could affect another: no
   finding, failure, allocation or stream, and room for a run's allocations to
   lie as far apart as in a new process. */
bool gpusimIsClean(void);

#endif
