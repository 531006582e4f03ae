/* Graphs: work that is described once, with its order, and queued later. */
#ifndef GPUSIM_GRAPH_H
#define GPUSIM_GRAPH_H

#include "runtime.h"

typedef enum status queue_fn(const void *details, struct stream *stream);

/* What a node does. It owns its details, which may be copied as bytes. */
struct task {
    enum node_type type;
    queue_fn *queue; /* NULL for an empty node or a child graph */
    void *details;
    size_t size;
    struct graph *child;
};

typedef LIST(size_t) index_list;

struct node {
    struct task task;
    size_t index;     /* in its graph */
    uint64_t serial;  /* which its copy in an executable graph shares */
    index_list after; /* the nodes that it waits for */
};

struct graph {
    LIST(struct node *) nodes;
    struct call_site made_at; /* if the program holds it */
    unsigned resets;          /* of devices, before it was made */
};

/* graph.c. A task that is passed by value is taken over. */
struct task new_task(enum node_type type, queue_fn *queue, const void *details,
                     size_t size);
struct task copy_task(const struct task *task);
void free_task(struct task task);
void add_index(index_list *list, size_t index);
struct node *add_node(struct graph *graph, struct task task);
struct graph *copy_graph(const struct graph *graph);
void clear_graph(struct graph *graph);
void free_graph(struct graph *graph);

/* Gives the graph to the program, which may then use it as a handle. */
struct graph *publish_graph(struct graph *graph);
enum status check_graph(const struct graph *graph);
/* Notes the call that makes a graph of either kind, and reports a graph that is
   left at exit. */
void note_making(struct graph *graph);
void report_leaked_graph(const struct graph *graph, const char *noun,
                         const char *destroyer);
/* With a null graph, the node may be in any that the program has. */
enum status check_node(const struct graph *graph, const struct node *node);

/* The first node that allocates or frees, or NULL. A graph that has one cannot
   be copied, except into a single executable graph. */
const struct node *first_memory_node(const struct graph *graph);
enum status check_copyable(const struct graph *graph);

/* pool.c: deals with what the graph's last launch left allocated. */
enum status clear_allocations(const struct graph *graph, struct stream *stream,
                              bool may_free);

/* graph_order.c. Lists every node after those that it waits for, or gives NULL
   if some wait for each other. */
size_t *sort_nodes(const struct graph *graph);
enum status queue_graph(const struct graph *graph, struct stream *stream);

/* Tasks of each kind, from the file that does such work. */
enum status kernel_node_task(const struct kernel_node *wanted,
                             struct task *task);
struct task host_task(struct host_node call);
queue_fn queue_fill_node;

#endif
