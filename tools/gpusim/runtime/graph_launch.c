/* Executable graphs, each a copy of the graph that it was made from. */
#include "capture.h"
#include "streams.h"

#include <stdlib.h>

struct executable {
    struct graph graph; /* first, since the handle is used as either */
    bool frees_on_launch;
    struct clock last_launch;
};

static handle_list executables = {.noun = "executable graph"};

static enum status check_executable(const struct graph *executable)
{
    return find_handle(&executables, executable) ? INVALID_VALUE : SUCCESS;
}

static enum status check_only_instance(const struct graph *graph)
{
    const struct node *node = first_memory_node(graph);
    FOR_EACH (each, executables.handles) {
        const struct node *other = node ? first_memory_node(*each) : NULL;
        if (other && other->serial == node->serial)
            return fail(NOT_SUPPORTED,
                        "a graph that allocates or frees memory can have only "
                        "one executable graph at a time");
    }
    return SUCCESS;
}

static enum status instantiate(struct graph **handle, const struct graph *graph,
                               uint64_t flags)
{
    if (!handle)
        return need(handle);
    size_t *order = sort_nodes(graph);
    if (!order)
        return fail(INVALID_VALUE, "the graph's nodes wait for each other");
    free(order);
    struct graph *copy = copy_graph(graph);
    struct executable *executable = NEW(struct executable, 1);
    executable->graph = *copy;
    executable->frees_on_launch = flags & FREE_ON_LAUNCH;
    free(copy);
    note_making(&executable->graph);
    *handle = &executable->graph;
    PUSH(executables.handles, executable);
    return record_graph("instantiated");
}

/* The other flags concern only priorities and kinds of launch that gpusim
 * lacks. */
enum status cudaGraphInstantiate(struct graph **executable,
                                 const struct graph *graph, uint64_t flags)
{
    return API(check_flags(flags, INSTANTIATE_FLAGS) ?: check_graph(graph) ?: check_only_instance(graph) ?: instantiate(executable, graph, flags));
}

enum status cudaGraphInstantiateWithFlags(struct graph **executable,
                                          const struct graph *graph,
                                          uint64_t flags)
{
    return API(cudaGraphInstantiate(executable, graph, flags));
}

static enum status destroy_executable(struct graph *executable)
{
    clear_graph(executable);
    return destroy_handle(&executables, executable);
}

enum status cudaGraphExecDestroy(struct graph *executable)
{
    return API(check_executable(executable) ?: destroy_executable(executable));
}

void report_leaked_executables(void)
{
    FOR_EACH (executable, executables.handles)
        report_leaked_graph(*executable, "an executable graph",
                            "cudaGraphExecDestroy");
}

/* An executable graph never overlaps itself, even in another stream. */
static void follow_last_launch(const struct executable *executable,
                               struct stream *stream)
{
    struct clock before = next_work_follows(stream);
    if (includes(&before, &executable->last_launch))
        return;
    enqueue(stream);
    also_follow(stream, &executable->last_launch, BY_GRAPH);
    record_call("other");
}

static enum status launch_graph(struct executable *executable,
                                struct stream *handle)
{
    const struct graph *graph = (const struct graph *)executable;
    struct stream *stream;
    enum status status =
        check_executable(graph) ?: find_stream(handle, &stream) ?: refuse_if_captured(stream);
    if (status || (!executable->frees_on_launch &&
                   (status = clear_allocations(graph, handle, false))))
        return status;
    record_graph("launched");
    turn_to_device(device_of(stream));
    follow_last_launch(executable, stream);
    status =
        clear_allocations(graph, handle, true) ?: queue_graph(graph, handle);
    executable->last_launch = stream->clock;
    return status;
}

enum status cudaGraphLaunch(struct executable *executable,
                            struct stream *stream)
{
    return API(launch_graph(executable, stream));
}

enum status cudaGraphUpload(const struct graph *executable,
                            struct stream *stream)
{
    return API(check_executable(executable) ?: find_stream(stream, &stream));
}

static enum status set_kernel(struct node *node,
                              const struct kernel_node *wanted)
{
    if (node->task.type != NODE_KERNEL)
        return fail(INVALID_VALUE, "the node is not a kernel's");
    struct task task;
    enum status status = kernel_node_task(wanted, &task);
    if (status)
        return status;
    free_task(node->task);
    node->task = task;
    return SUCCESS;
}

enum status cudaGraphKernelNodeSetParams(struct node *node,
                                         const struct kernel_node *wanted)
{
    return API(check_node(NULL, node) ?: set_kernel(node, wanted));
}

static enum status set_kernel_in(const struct graph *executable,
                                 const struct node *original,
                                 const struct kernel_node *wanted)
{
    size_t index = original->index;
    if (index >= executable->nodes.count ||
        executable->nodes.items[index]->serial != original->serial)
        return fail(INVALID_VALUE,
                    "the executable graph was not made from this node");
    return set_kernel(executable->nodes.items[index], wanted)
               ?: record_graph("updated");
}

enum status cudaGraphExecKernelNodeSetParams(const struct graph *executable,
                                             const struct node *node,
                                             const struct kernel_node *wanted)
{
    return API(check_executable(executable) ?: check_node(NULL, node) ?: set_kernel_in(executable, node, wanted));
}

static bool same_edges(const index_list *a, const index_list *b)
{
    return a->count == b->count &&
           (!a->count ||
            memcmp(a->items, b->items, a->count * sizeof *a->items) == 0);
}

static struct update_result compare(const struct graph *old,
                                    const struct graph *new)
{
    if (old->nodes.count != new->nodes.count)
        return (struct update_result){UPDATE_NEW_SHAPE, NULL, NULL};
    FOR_EACH (each, new->nodes) {
        const struct node *node = *each, *twin = old->nodes.items[node->index];
        if (!same_edges(&node->after, &twin->after))
            return (struct update_result){UPDATE_NEW_SHAPE, node, NULL};
        if (node->task.type != twin->task.type)
            return (struct update_result){UPDATE_NEW_TYPE, node, NULL};
    }
    return (struct update_result){UPDATE_DONE, NULL, NULL};
}

static enum status update(struct graph *executable, const struct graph *graph,
                          struct update_result *outcome)
{
    if (!outcome)
        return need(outcome);
    *outcome = compare(executable, graph);
    if (outcome->result != UPDATE_DONE)
        return UPDATE_FAILED;
    FOR_EACH (node, executable->nodes) {
        free_task((*node)->task);
        (*node)->task = copy_task(&graph->nodes.items[(*node)->index]->task);
    }
    return record_graph("updated");
}

enum status cudaGraphExecUpdate(struct graph *executable,
                                const struct graph *graph,
                                struct update_result *outcome)
{
    return API(check_executable(executable) ?: check_graph(graph) ?: update(executable, graph, outcome));
}
