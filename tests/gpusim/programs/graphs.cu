/* Graphs and stream capture. Cases that end in _fixed are correct. */
#include "cases.cuh"

#include <cooperative_groups.h>

__global__ void append(int *number, int digit)
{
    *number = *number * 10 + digit;
}

__global__ void add(int *sum, const int *a, const int *b)
{
    *sum = *a + *b;
}

static cudaStream_t new_stream(void)
{
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    return stream;
}

static cudaStream_t capturing(void)
{
    cudaStream_t stream = new_stream();
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    return stream;
}

static cudaGraph_t captured(cudaStream_t stream)
{
    cudaGraph_t graph;
    OK(cudaStreamEndCapture(stream, &graph));
    return own(graph);
}

static cudaGraphExec_t instance_of(cudaGraph_t graph)
{
    cudaGraphExec_t executable;
    OK(cudaGraphInstantiate(&executable, graph));
    return own(executable);
}

static void order(cudaStream_t first, cudaStream_t second)
{
    cudaEvent_t event;
    OK(cudaEventCreate(&event));
    OK(cudaEventRecord(event, first));
    OK(cudaStreamWaitEvent(second, event));
    OK(cudaEventDestroy(event));
}

static void negate(void *value)
{
    *(int *)value *= -1;
}

CASE(replay_fixed)
{
    int *number = zeros<int>(2), *pinned;
    OK(cudaMallocHost(&pinned, 2 * sizeof *pinned));
    cudaStream_t stream = capturing();
    OK(cudaMemcpyAsync(number, pinned, sizeof(int), cudaMemcpyDefault, stream));
    OK(cudaMemsetAsync(number + 1, 1, sizeof(int), stream));
    for (int digit = 1; digit <= 2; digit++)
        append<<<1, 1, 0, stream>>>(number, digit);
    OK(cudaMemcpyAsync(pinned, number, 2 * sizeof(int), cudaMemcpyDefault,
                       stream));
    OK(cudaLaunchHostFunc(stream, negate, pinned));
    cudaStreamCaptureStatus status;
    OK(cudaStreamIsCapturing(stream, &status));
    EXPECT(status == cudaStreamCaptureStatusActive);
    cudaGraph_t graph = captured(stream);
    size_t count;
    OK(cudaGraphGetNodes(graph, NULL, &count));
    EXPECT(count == 6 && fetch(number) == 0 && fetch(number + 1) == 0);

    cudaGraphExec_t executable = instance_of(graph);
    OK(cudaGraphDestroy(graphs[--graph_count]));
    *pinned = 7;
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaStreamSynchronize(stream));
    EXPECT(pinned[0] == 71188 && pinned[1] == 0x01010101);
    OK(cudaGraphExecDestroy(executables[--executable_count]));
    OK(cudaFreeHost(pinned));
}

static void fork_and_join(bool joins_in_time)
{
    int *a = ramp<int>(3);
    cudaStream_t side = new_stream(), stream = capturing();
    append<<<1, 1, 0, stream>>>(a + 1, 2);
    order(stream, side);
    append<<<1, 1, 0, side>>>(a + 1, 3);
    append<<<1, 1, 0, stream>>>(a + 2, 4);
    if (joins_in_time)
        order(side, stream);
    add<<<1, 1, 0, stream>>>(a, a + 1, a + 2);
    order(side, stream);
    cudaGraphExec_t executable = instance_of(captured(stream));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphLaunch(executable, 0));
    EXPECT(fetch(a) == 12323 + 244);
}

CASE(branches_fixed)
{
    fork_and_join(true);
}

CASE(branch_joined_too_late)
{
    fork_and_join(false);
}

static cudaKernelNodeParams appending(int *number, int digit)
{
    static int *kept_number, kept_digit;
    static void *arguments[] = {&kept_number, &kept_digit};
    kept_number = number;
    kept_digit = digit;
    return {(void *)append, 1, 1, 0, arguments, NULL};
}

static cudaGraphNode_t add_append(cudaGraph_t graph, int *number, int digit)
{
    cudaGraphNode_t node;
    cudaKernelNodeParams launch = appending(number, digit);
    OK(cudaGraphAddKernelNode(&node, graph, NULL, 0, &launch));
    return node;
}

static void add_edge(cudaGraph_t graph, cudaGraphNode_t from,
                     cudaGraphNode_t to)
{
#if CUDART_VERSION >= 13000
    OK(cudaGraphAddDependencies(graph, &from, &to, NULL, 1));
#else
    OK(cudaGraphAddDependencies(graph, &from, &to, 1));
#endif
}

static cudaGraph_t new_graph(void)
{
    cudaGraph_t graph;
    OK(cudaGraphCreate(&graph, 0));
    return own(graph);
}

CASE(nodes_fixed)
{
    int *a = unset<int>(3), back[3];
    cudaGraph_t child = new_graph(), graph = new_graph(), clone;
    cudaGraphNode_t last = add_append(graph, a, 3), fills[2], node;
    add_append(child, a, 2);
    cudaMemsetParams words = {a, 0, 300, 4, 1, 1},
                     halves = {a + 1, 4, 258, 2, 2, 2};
    OK(cudaGraphAddMemsetNode(&fills[0], graph, NULL, 0, &words));
    OK(cudaGraphAddMemsetNode(&fills[1], graph, NULL, 0, &halves));
    OK(cudaGraphAddEmptyNode(&node, graph, fills, 2));
    OK(cudaGraphAddChildGraphNode(&node, graph, &node, 1, child));
    add_edge(graph, node, last);
    OK(cudaGraphAddMemcpyNode1D(&node, graph, &last, 1, back, a, sizeof back,
                                cudaMemcpyDeviceToHost));
    cudaHostNodeParams call = {negate, back};
    OK(cudaGraphAddHostNode(&node, graph, &node, 1, &call));
    cudaGraphNodeType type;
    OK(cudaGraphNodeGetType(node, &type));
    OK(cudaGraphClone(&clone, graph));
    OK(cudaGraphDestroy(graphs[--graph_count]));
    OK(cudaGraphLaunch(instance_of(own(clone)), 0));
    OK(cudaDeviceSynchronize());
    EXPECT(type == cudaGraphNodeTypeHost);
    EXPECT(back[0] == -30023 && back[1] == 0x01020102 && back[2] == back[1]);
}

CASE(updates_fixed)
{
    int *number = zeros<int>(1);
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t node = add_append(graph, number, 1);
    cudaGraphExec_t executable = instance_of(graph);
    cudaKernelNodeParams launch = appending(number, 3);
    OK(cudaGraphKernelNodeSetParams(node, &launch));
    OK(cudaGraphLaunch(executable, 0));
    launch = appending(number, 2);
    OK(cudaGraphExecKernelNodeSetParams(executable, node, &launch));
    OK(cudaGraphLaunch(executable, 0));
    cudaGraphExecUpdateResultInfo outcome;
    OK(cudaGraphExecUpdate(executable, graph, &outcome));
    add_append(graph, number, 4);
    EXPECT(cudaGraphExecUpdate(executable, graph, &outcome) ==
           cudaErrorGraphExecUpdateFailure);
    EXPECT(outcome.result == cudaGraphExecUpdateErrorTopologyChanged);
    OK(cudaGraphLaunch(executable, 0));
    EXPECT(fetch(number) == 123);
}

__global__ void swap_blocks(int *a)
{
    int other = a[1 - blockIdx.x];
    cooperative_groups::this_grid().sync();
    a[blockIdx.x] = other;
}

CASE(cooperative_launch_fixed)
{
    int *a = ramp<int>(2);
    void *arguments[] = {&a};
    cudaStream_t stream = capturing();
    OK(cudaLaunchCooperativeKernel((void *)swap_blocks, 2, 1, arguments, 0,
                                   stream));
    OK(cudaGraphLaunch(instance_of(captured(stream)), stream));
    EXPECT(fetch(a) == 1 && fetch(a + 1) == 0);
}

CASE(relaxed_capture_may_allocate_fixed)
{
    cudaStream_t stream = new_stream();
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    int *a = unset<int>(1);
    OK(cudaMemsetAsync(a, 0, sizeof *a, stream));
    OK(cudaGraphLaunch(instance_of(captured(stream)), stream));
    EXPECT(fetch(a) == 0);
}

CASE(edge_left_out)
{
    int *number = zeros<int>(1);
    cudaGraph_t graph = new_graph();
    add_append(graph, number, 1);
    add_append(graph, number, 2);
    OK(cudaGraphLaunch(instance_of(graph), 0));
}

CASE(nodes_in_a_circle)
{
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t a = add_append(graph, NULL, 1),
                    b = add_append(graph, NULL, 2);
    add_edge(graph, a, b);
    add_edge(graph, b, a);
    cudaGraphExec_t executable;
    cudaGraphInstantiate(&executable, graph, 0);
}

CASE(stream_left_out_of_a_launch)
{
    int *number = zeros<int>(1);
    cudaGraph_t graph;
    cudaStream_t stream = capturing();
    append<<<1, 1>>>(number, 1);
    cudaStreamEndCapture(stream, &graph);
}

CASE(calls_that_a_capture_forbids)
{
    void *memory;
    cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal);
    cudaStream_t stream = capturing();
    cudaStreamSynchronize(stream);
    cudaDeviceSynchronize();
    cudaMalloc(&memory, 4);
    OK(cudaStreamDestroy(stream));
    OK(cudaDeviceSynchronize());
}

CASE(branch_never_joined)
{
    int *number = zeros<int>(1);
    cudaGraph_t graph;
    cudaStream_t side = new_stream(), stream = capturing();
    order(stream, side);
    append<<<1, 1, 0, side>>>(number, 1);
    cudaStreamEndCapture(stream, &graph);
}

CASE(memory_freed_before_the_launch)
{
    int *number;
    OK(cudaMalloc(&number, sizeof *number));
    cudaStream_t stream = capturing();
    OK(cudaMemsetAsync(number, 0, sizeof *number, stream));
    cudaGraphExec_t executable = instance_of(captured(stream));
    OK(cudaFree(number));
    cudaGraphLaunch(executable, stream);
}

static void leave_graphs(void)
{
    cudaGraph_t graph, clone;
    cudaGraphExec_t executable;
    OK(cudaStreamEndCapture(capturing(), &graph));
    OK(cudaGraphClone(&clone, graph));
    OK(cudaGraphInstantiate(&executable, graph));
}

CASE(never_destroyed)
{
    leave_graphs();
}

CASE(left_to_a_reset_fixed)
{
    leave_graphs();
    OK(cudaDeviceReset());
}
