/* Making, copying and destroying graphs. */
#include "graph.h"

#include "streams.h"

#include <stdlib.h>

static handle_list graphs = {.noun = "graph"};
static uint64_t nodes_made;
static unsigned resets;

struct task new_task(enum node_type type, queue_fn *queue, const void *details,
                     size_t size)
{
    struct task task = {type, queue, NULL, size, NULL};
    if (size)
        task.details = memcpy(allocate(size, 1), details, size);
    return task;
}

struct task copy_task(const struct task *task)
{
    struct task copy =
        new_task(task->type, task->queue, task->details, task->size);
    if (task->child)
        copy.child = copy_graph(task->child);
    return copy;
}

void free_task(struct task task)
{
    free(task.details);
    if (task.child)
        free_graph(task.child);
}

void add_index(index_list *list, size_t index)
{
    FOR_EACH (known, *list)
        if (*known == index)
            return;
    PUSH(*list, index);
}

struct node *add_node(struct graph *graph, struct task task)
{
    struct node *node = NEW(struct node, 1);
    *node = (struct node){task, graph->nodes.count, ++nodes_made, {0}};
    PUSH(graph->nodes, node);
    return node;
}

struct graph *copy_graph(const struct graph *graph)
{
    struct graph *copy = NEW(struct graph, 1);
    FOR_EACH (each, graph->nodes) {
        struct node *node = add_node(copy, copy_task(&(*each)->task));
        node->serial = (*each)->serial;
        FOR_EACH (index, (*each)->after)
            PUSH(node->after, *index);
    }
    return copy;
}

void clear_graph(struct graph *graph)
{
    FOR_EACH (node, graph->nodes) {
        free_task((*node)->task);
        free((*node)->after.items);
        free(*node);
    }
    free(graph->nodes.items);
    *graph = (struct graph){0};
}

void free_graph(struct graph *graph)
{
    clear_graph(graph);
    free(graph);
}

void note_making(struct graph *graph)
{
    capture_call_site(&graph->made_at);
    graph->resets = resets;
}

void excuse_graphs(void)
{
    resets++;
}

void report_leaked_graph(const struct graph *graph, const char *noun,
                         const char *destroyer)
{
    if (graph->resets != resets)
        return;
    struct finding *finding =
        new_host_finding(sim, (struct identity){FINDING_LEAK,
                                                SEVERITY_WARNING,
                                                host_place(&graph->made_at),
                                                {0},
                                                (uintptr_t)destroyer});
    if (!finding)
        return;
    describe(finding, "%s is never destroyed", noun);
    advise(finding, "pass it to %s when it is no longer needed", destroyer);
}

void report_leaked_graphs(void)
{
    FOR_EACH (graph, graphs.handles)
        report_leaked_graph(*graph, "a graph", "cudaGraphDestroy");
}

struct graph *publish_graph(struct graph *graph)
{
    note_making(graph);
    PUSH(graphs.handles, graph);
    return graph;
}

enum status check_graph(const struct graph *graph)
{
    return find_handle(&graphs, graph) ? INVALID_VALUE : SUCCESS;
}

/* A program mostly names the nodes that it has just made. */
static bool holds(const struct graph *graph, const struct node *node)
{
    for (size_t i = graph->nodes.count; i-- > 0;)
        if (graph->nodes.items[i] == node)
            return true;
    return false;
}

enum status check_node(const struct graph *graph, const struct node *node)
{
    FOR_EACH (each, graphs.handles)
        if ((!graph || *each == graph) && holds(*each, node))
            return SUCCESS;
    fail(INVALID_VALUE, "a node is not in %s graph", graph ? "this" : "any");
    return INVALID_VALUE;
}

const struct node *first_memory_node(const struct graph *graph)
{
    FOR_EACH (node, graph->nodes)
        if ((*node)->task.type >= NODE_ALLOCATION)
            return *node;
    return NULL;
}

enum status check_copyable(const struct graph *graph)
{
    if (check_graph(graph))
        return INVALID_VALUE;
    return first_memory_node(graph)
               ? fail(NOT_SUPPORTED, "the graph allocates or frees memory")
               : SUCCESS;
}

static enum status give_graph(struct graph **handle, const struct graph *model)
{
    if (!handle)
        return need(handle);
    *handle = publish_graph(copy_graph(model));
    return SUCCESS;
}

enum status cudaGraphCreate(struct graph **graph, unsigned flags)
{
    return API(check_flags(flags, 0) ?: give_graph(graph, &(struct graph){0}));
}

enum status cudaGraphClone(struct graph **clone, const struct graph *graph)
{
    return API(check_copyable(graph) ?: give_graph(clone, graph));
}

static enum status destroy_graph(struct graph *graph)
{
    clear_graph(graph);
    return destroy_handle(&graphs, graph);
}

enum status cudaGraphDestroy(struct graph *graph)
{
    return API(check_graph(graph) ?: destroy_graph(graph));
}

static enum status list_nodes(const struct graph *graph, struct node **nodes,
                              size_t *count)
{
    if (!count)
        return need(count);
    for (size_t i = 0; nodes && i < *count; i++)
        nodes[i] = i < graph->nodes.count ? graph->nodes.items[i] : NULL;
    if (!nodes || *count > graph->nodes.count)
        *count = graph->nodes.count;
    return SUCCESS;
}

enum status cudaGraphGetNodes(const struct graph *graph, struct node **nodes,
                              size_t *count)
{
    return API(check_graph(graph) ?: list_nodes(graph, nodes, count));
}

enum status cudaGraphNodeGetType(const struct node *node, int *type)
{
    return API(check_node(NULL, node) ?: answer_with(type, node->task.type));
}
