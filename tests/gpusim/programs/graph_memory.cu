/* Graphs that allocate and free. Cases that end in _fixed are correct. */
#include "cases.cuh"

__global__ void add(int *sum, const int *part)
{
    *sum += *part;
}

static cudaStream_t stream;
static cudaGraph_t graph;
static int *sum, *scratch;

static void begin(void)
{
    sum = sum ? sum : zeros<int>(1);
    if (!stream)
        OK(cudaStreamCreate(&stream));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
}

static cudaGraphExec_t end(unsigned flags = 0)
{
    cudaGraphExec_t ready;
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&ready, own(graph), flags));
    return own(ready);
}

/* Each launch adds 1 to the sum, by way of memory of its own. */
static cudaGraphExec_t step(bool frees, unsigned flags = 0)
{
    begin();
    OK(cudaMallocAsync(&scratch, sizeof *scratch, stream));
    OK(cudaMemsetAsync(scratch, 0, sizeof *scratch, stream));
    OK(cudaMemsetAsync(scratch, 1, 1, stream));
    add<<<1, 1, 0, stream>>>(sum, scratch);
    if (frees)
        OK(cudaFreeAsync(scratch, stream));
    return end(flags);
}

/* The suite reads this case's report. */
CASE(replayed_fixed)
{
    cudaGraphExec_t ready = step(true);
    cudaGraphExecUpdateResultInfo why;
    OK(cudaGraphLaunch(ready, stream));
    OK(cudaGraphLaunch(ready, stream));
    step(true);
    OK(cudaGraphExecUpdate(ready, graph, &why));
    OK(cudaGraphLaunch(ready, stream));
    EXPECT(fetch(sum) == 3);
}

CASE(replayed_in_two_streams_fixed)
{
    cudaGraphExec_t ready = step(true);
    cudaStream_t other;
    OK(cudaStreamCreate(&other));
    OK(cudaGraphLaunch(ready, stream));
    OK(cudaGraphLaunch(ready, other));
    EXPECT(fetch(sum) == 2);
}

CASE(freed_outside_or_by_another_graph_fixed)
{
    cudaGraphExec_t ready = step(false);
    begin();
    OK(cudaMemcpyAsync(sum, scratch, sizeof *sum, cudaMemcpyDefault, stream));
    OK(cudaFreeAsync(scratch, stream));
    cudaGraphExec_t tidy = end();
    OK(cudaGraphLaunch(ready, stream));
    OK(cudaFreeAsync(scratch, stream));
    OK(cudaGraphLaunch(ready, stream));
    OK(cudaGraphLaunch(tidy, stream));
    EXPECT(fetch(sum) == 1);
}

CASE(launched_again_unfreed)
{
    cudaGraphExec_t ready = step(false);
    OK(cudaGraphLaunch(ready, stream));
    EXPECT(cudaGraphLaunch(ready, stream) == cudaErrorInvalidValue);
    OK(cudaFreeAsync(scratch, stream));
}

CASE(launched_again_unfreed_fixed)
{
    cudaGraphExec_t ready =
        step(false, cudaGraphInstantiateFlagAutoFreeOnLaunch);
    OK(cudaGraphLaunch(ready, stream));
    OK(cudaGraphLaunch(ready, stream));
    EXPECT(fetch(sum) == 2 && fetch(scratch) == 1);
    OK(cudaFree(scratch));
}

CASE(used_before_the_launch)
{
    step(false);
    cudaMemset(scratch, 0, 1);
    add<<<1, 1>>>(sum, scratch);
}

CASE(used_after_the_graph_frees)
{
    OK(cudaGraphLaunch(step(true), stream));
    add<<<1, 1>>>(sum, scratch);
}

CASE(contents_expected_to_last)
{
    begin();
    OK(cudaMallocAsync(&scratch, sizeof *scratch, stream));
    cudaGraphExec_t ready = end(cudaGraphInstantiateFlagAutoFreeOnLaunch);
    OK(cudaGraphLaunch(ready, stream));
    OK(cudaMemsetAsync(scratch, 0, sizeof *scratch, stream));
    OK(cudaGraphLaunch(ready, stream));
    add<<<1, 1, 0, stream>>>(sum, scratch);
    OK(cudaFreeAsync(scratch, stream));
}

CASE(freed_beside_a_branch)
{
    cudaStream_t side;
    cudaEvent_t event;
    OK(cudaStreamCreate(&side));
    OK(cudaEventCreate(&event));
    begin();
    OK(cudaMallocAsync(&scratch, sizeof *scratch, stream));
    OK(cudaEventRecord(event, stream));
    OK(cudaStreamWaitEvent(side, event));
    OK(cudaMemsetAsync(scratch, 0, sizeof *scratch, side));
    OK(cudaFreeAsync(scratch, stream));
    OK(cudaEventRecord(event, side));
    OK(cudaStreamWaitEvent(stream, event));
    OK(cudaGraphLaunch(end(), stream));
}

CASE(what_such_a_graph_forbids)
{
    cudaGraphExec_t second;
    cudaGraph_t clone;
    EXPECT(step(true) && cudaGraphClone(&clone, graph) != cudaSuccess);
    EXPECT(cudaGraphInstantiate(&second, graph) != cudaSuccess);
    OK(cudaGraphExecDestroy(executables[--executable_count]));
    OK(cudaGraphInstantiate(&second, graph));
    begin();
    EXPECT(cudaFreeAsync(sum, stream) == cudaErrorInvalidValue);
    cudaStreamEndCapture(stream, &graph);
}
