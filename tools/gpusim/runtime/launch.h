/* The two halves of a launch, which a graph does at different times. */
#ifndef GPUSIM_LAUNCH_H
#define GPUSIM_LAUNCH_H

#include "graph.h"

struct configuration {
    struct dim grid, block;
    size_t shared;
    struct stream *stream;
    struct dim cluster; /* zeros, unless the launch itself gives one */
};

/* cudaLaunchConfig_t */
struct extended_launch {
    struct dim grid, block;
    size_t shared;
    struct stream *stream;
    const struct {
        unsigned id;
        uint64_t value[8];
    } * attributes;
    unsigned attribute_count;
};

struct kernel_call {
    struct kernel *kernel;
    struct configuration wanted;
    struct call_site site;
};

/* launch.c */
enum status check_launch(const struct kernel_call *call, void **arguments);
void start_launch(const struct kernel_call *call, void **arguments);

/* functions.c. The caller frees the reason, which is NULL if the block fits. */
size_t dynamic_shared_limit(const struct kernel *kernel);
char *too_many_registers(const struct kernel *kernel, struct dim block);

/* clusters.c. The caller frees the reason, which is NULL if there is none. */
char *refused_cluster(const struct kernel *kernel, struct dim grid,
                      struct dim wanted);
struct dim cluster_of(const struct kernel *kernel, struct dim wanted);
struct configuration read_configuration(const struct extended_launch *from);
/* Fills in the six members of cudaFuncAttributes that are about clusters. */
void describe_clusters(const struct kernel *kernel, int *fields);
enum status set_cluster_attribute(struct kernel *kernel, int attribute,
                                  int value);

/* printing.c: for the launch that has just ended. */
void note_printing(const struct program *program, struct work work,
                   const struct call_site *site);

/* inputs.c: called before a launch with true, and after it with false. */
void guard_inputs(const struct kernel *kernel, void **arguments, bool guarded);

/* short_grids.c */
void remember_launch(const struct kernel_call *call, void **arguments);

/* kernel_nodes.c. The task keeps the values that the arguments have now. */
struct task kernel_task(const struct kernel_call *call, void **arguments);

/* cooperative.c: whether grid.sync() works in the kernel's next launch. */
void offer_barrier(const struct kernel *kernel, bool offered);
bool is_barrier_offered(const struct kernel *kernel);

#endif
