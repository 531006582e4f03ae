/* Copies, fills and queued calls. One build has a default stream per thread,
   which gives most of them another entry point. */
#include "cases.cuh"

__device__ int symbol[2];

__global__ void increment(int *a)
{
    a[threadIdx.x]++;
}

CASE(volumes)
{
    int host[3][4][5], back[2][2][2];
    for (int i = 0; i < 60; i++)
        (&host[0][0][0])[i] = i;
    cudaMemcpy3DParms in = {}, out = {};
    in.extent = make_cudaExtent(sizeof host[0][0], 4, 3);
    OK(cudaMalloc3D(&in.dstPtr, in.extent));
    in.srcPtr = make_cudaPitchedPtr(host, sizeof host[0][0], 5, 4);
    in.kind = cudaMemcpyHostToDevice;
    OK(cudaMemcpy3D(&in));
    OK(cudaMemset3D(in.dstPtr, 0, make_cudaExtent(4 * sizeof(int), 2, 2)));

    out.srcPtr = in.dstPtr;
    out.srcPos = make_cudaPos(3 * sizeof(int), 1, 1);
    out.dstPtr = make_cudaPitchedPtr(back, sizeof back[0][0], 2, 2);
    out.extent = make_cudaExtent(sizeof back[0][0], 2, 2);
    out.kind = cudaMemcpyDeviceToHost;
    OK(cudaMemcpy3D(&out));
    EXPECT(back[0][0][0] == 0 && back[0][0][1] == 29 && back[0][1][0] == 33);
    EXPECT(back[1][0][0] == 48 && back[1][1][1] == 54);
    out.srcPos.y = 3;
    EXPECT(cudaMemcpy3D(&out) == cudaErrorInvalidValue);
    EXPECT(cudaGetLastError() == cudaErrorInvalidValue);
    OK(cudaFree(in.dstPtr.ptr));
}

CASE(blocking_calls_follow_the_default_stream)
{
    int *pinned, *a = unset<int>(2);
    OK(cudaMallocHost(&pinned, 2 * sizeof *pinned));
    OK(cudaMemset(a, 0, 2 * sizeof *a));
    increment<<<1, 2>>>(a);
    OK(cudaMemcpyPeer(a + 1, 0, a, 0, sizeof *a));
    OK(cudaMemcpyToSymbol(symbol, a, 2 * sizeof *a, 0, cudaMemcpyDefault));
    OK(cudaMemcpyFromSymbol(pinned, symbol, 2 * sizeof *a));
    EXPECT(pinned[0] == 1 && pinned[1] == 1);
    OK(cudaMemset(pinned, 0, sizeof *a));
    EXPECT(pinned[0] == 0);
    OK(cudaFreeHost(pinned));
}

CASE(a_launch_may_carry_hints)
{
    cudaLaunchAttribute hints[2] = {
        {cudaLaunchAttributePriority},
        {cudaLaunchAttributeProgrammaticStreamSerialization}};
    cudaLaunchConfig_t launch = {1, 2, 0, 0, hints, 2};
    int *a = ramp<int>(2);
    OK(cudaLaunchKernelEx(&launch, increment, a));
    EXPECT(fetch(a + 1) == 2);
}

static void triple(cudaStream_t, cudaError_t status, void *value)
{
    *(int *)value *= status == cudaSuccess ? 3 : 0;
}

CASE(callbacks_see_the_work_before_them)
{
    int *value;
    OK(cudaMallocManaged(&value, sizeof *value));
    OK(cudaStreamAttachMemAsync(0, value, 0, cudaMemAttachGlobal));
    *value = 1;
    increment<<<1, 1>>>(value);
    OK(cudaStreamAddCallback(0, triple, value, 0));
    increment<<<1, 1>>>(value);
    OK(cudaStreamSynchronize(0));
    EXPECT(*value == 7);
    OK(cudaFree(value));
}

static void raise_flag(void *flag)
{
    __atomic_store_n((int *)flag, 1, __ATOMIC_RELEASE);
}

CASE(a_host_function_may_announce_a_result)
{
    int *pinned, *a = ramp<int>(2), done = 0;
    OK(cudaMallocHost(&pinned, sizeof *pinned));
    OK(cudaMemcpyAsync(pinned, a + 1, sizeof *a, cudaMemcpyDeviceToHost));
    OK(cudaLaunchHostFunc(0, raise_flag, &done));
    while (!__atomic_load_n(&done, __ATOMIC_ACQUIRE))
        ;
    EXPECT(*pinned == 1);
    OK(cudaFreeHost(pinned));
}

CASE(a_graph_follows_the_default_stream)
{
    int *a = zeros<int>(1);
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaStreamBeginCapture(cudaStreamPerThread,
                              cudaStreamCaptureModeGlobal));
    increment<<<1, 1, 0, cudaStreamPerThread>>>(a);
    OK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
    OK(cudaGraphInstantiate(&executable, own(graph)));
    OK(cudaGraphUpload(own(executable), 0));
    OK(cudaGraphLaunch(executable, 0));
    increment<<<1, 1>>>(a);
    EXPECT(fetch(a) == 2);
}

CASE(streams_keep_their_hints)
{
    cudaStream_t stream;
    cudaStreamAttrValue wanted = {}, got;
    wanted.accessPolicyWindow = {ramp<int>(4), 16, 0.5f};
    OK(cudaStreamCreate(&stream));
    OK(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow,
                              &wanted));
    OK(cudaStreamGetAttribute(stream, cudaStreamAttributeAccessPolicyWindow,
                              &got));
    EXPECT(got.accessPolicyWindow.hitRatio == 0.5f);
    OK(cudaStreamGetAttribute(0, cudaStreamAttributeAccessPolicyWindow, &got));
    EXPECT(got.accessPolicyWindow.num_bytes == 0);
    OK(cudaCtxResetPersistingL2Cache());
}

CASE(pools_and_preferences_keep_their_settings)
{
    cudaMemPool_t pool;
    uint64_t threshold = 99, got = 0;
    int *a;
    OK(cudaDeviceGetDefaultMemPool(&pool, 0));
    OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold,
                               &threshold));
    OK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &got));
    OK(cudaMallocAsync(&a, sizeof *a, 0));
    OK(cudaMemsetAsync(a, 1, sizeof *a));
    EXPECT(got == 99 && fetch(a) == 0x01010101);
    OK(cudaFreeAsync(a, 0));
    cudaFuncCache preference;
    OK(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    OK(cudaDeviceGetCacheConfig(&preference));
    EXPECT(preference == cudaFuncCachePreferL1);
}

#define REFUSED(call)                                                          \
    EXPECT((call) == cudaErrorInvalidValue && cudaGetLastError())

CASE(flags_are_checked)
{
    static int plain[4];
    int *managed, *pinned, *other, blocks;
    cudaStream_t stream;
    cudaEvent_t event;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaArray_t array;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    REFUSED(
        cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
    REFUSED(cudaInitDevice(0, 0, 2));
    OK(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync | cudaDeviceMapHost));
    REFUSED(cudaStreamCreateWithPriority(&stream, -1, 0));
    OK(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -1));
    REFUSED(cudaEventCreateWithFlags(&event, 8));
    REFUSED(cudaEventCreateWithFlags(&event, cudaEventInterprocess));
    OK(cudaEventCreateWithFlags(&event, cudaEventBlockingSync |
                                            cudaEventDisableTiming));
    REFUSED(cudaEventRecordWithFlags(event, stream, 2));
    REFUSED(cudaStreamWaitEvent(stream, event, 2));
    REFUSED(cudaStreamAddCallback(stream, triple, plain, 1));
    REFUSED(cudaStreamBeginCapture(stream, (cudaStreamCaptureMode)3));
    REFUSED(cudaMallocManaged(&managed, 4, 0));
    OK(cudaMallocManaged(&managed, 4, cudaMemAttachHost));
    REFUSED(cudaStreamAttachMemAsync(stream, managed, 0, 3));
    OK(cudaStreamAttachMemAsync(stream, managed));
#if CUDART_VERSION >= 13000
    cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
    REFUSED(cudaMemPrefetchAsync(managed, 4, device, 1, stream));
    OK(cudaMemPrefetchAsync(managed, 4, device, 0, stream));
#else
    OK(cudaMemPrefetchAsync(managed, 4, 0, stream));
#endif
    REFUSED(cudaHostAlloc(&pinned, 4, 8));
    OK(cudaHostAlloc(&pinned, 4,
                     cudaHostAllocPortable | cudaHostAllocMapped |
                         cudaHostAllocWriteCombined));
    REFUSED(cudaHostGetDevicePointer(&other, pinned, 1));
    REFUSED(cudaHostRegister(plain, sizeof plain, 16));
    REFUSED(cudaMallocArray(&array, &format, 4, 4, 16));
    REFUSED(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        &blocks, increment, 32, 0, 2));
    REFUSED(cudaGraphCreate(&graph, 1));
    OK(cudaGraphCreate(&graph, 0));
    REFUSED(cudaGraphInstantiateWithFlags(&executable, graph, 1 << 20));
    OK(cudaGraphInstantiate(&executable, own(graph), NULL, NULL, 0));
    own(executable);
    OK(cudaFree(managed));
    OK(cudaFreeHost(pinned));
}
