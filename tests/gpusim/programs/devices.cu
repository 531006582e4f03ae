/* For three devices. Cases that end in _fixed are correct. */
#include "cases.cuh"

#include <thread>

__device__ int counter = 5;
__constant__ int factor = 1;
__managed__ int total = 100;

__global__ void move(int *to, const int *from)
{
    to[threadIdx.x] = from[threadIdx.x];
}

__global__ void count(void)
{
    counter += factor;
    total += factor;
}

__global__ void add_one(int *sum)
{
    atomicAdd(sum, 1);
}

static int *ramp_on(int device, int step = 1)
{
    OK(cudaSetDevice(device));
    int *memory = ramp<int>(8, step);
    OK(cudaDeviceSynchronize());
    return memory;
}

static cudaStream_t stream_on(int device)
{
    cudaStream_t stream;
    OK(cudaSetDevice(device));
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

static cudaEvent_t event_on(int device)
{
    cudaEvent_t event;
    OK(cudaSetDevice(device));
    OK(cudaEventCreate(&event));
    return event;
}

static int current(void)
{
    int device;
    OK(cudaGetDevice(&device));
    return device;
}

static size_t free_on(int device)
{
    size_t available, all;
    OK(cudaSetDevice(device));
    OK(cudaMemGetInfo(&available, &all));
    return available;
}

static int home_of(const void *pointer)
{
    cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes(&attributes, pointer));
    return attributes.device;
}

#define FAILS(call, error) EXPECT((call) == (error) && cudaGetLastError())

CASE(each_thread_chooses_its_own_fixed)
{
    int devices;
    OK(cudaGetDeviceCount(&devices));
    EXPECT(devices == 3);
    OK(cudaSetDevice(2));
    FAILS(cudaSetDevice(3), cudaErrorInvalidDevice);
    FAILS(cudaSetDevice(-1), cudaErrorInvalidDevice);
    std::thread([] {
        EXPECT(current() == 0);
        EXPECT(home_of(ramp_on(1)) == 1);
    }).join();
    EXPECT(current() == 2 && home_of(unset<int>(1)) == 2);
}

CASE(each_has_its_own_memory_fixed)
{
    size_t before = free_on(0);
    ramp_on(1);
    EXPECT(free_on(1) == before - 32 && free_on(0) == before);
}

CASE(each_has_its_own_variables_fixed)
{
    int ten = 10, value;
    count<<<1, 1>>>();
    OK(cudaDeviceSynchronize());
    OK(cudaSetDevice(1));
    OK(cudaMemcpyToSymbol(factor, &ten, sizeof ten));
    count<<<1, 1>>>();
    OK(cudaMemcpyFromSymbol(&value, counter, sizeof value));
    EXPECT(value == 15 && total == 111);
    OK(cudaSetDevice(0));
    OK(cudaMemcpyFromSymbol(&value, counter, sizeof value));
    EXPECT(value == 6);
}

CASE(questions_about_peers_fixed)
{
    int value;
    OK(cudaDeviceCanAccessPeer(&value, 0, 2));
    EXPECT(value == 1);
    OK(cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 1, 0));
    EXPECT(value == 1);
    FAILS(
        cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 1, 1),
        cudaErrorInvalidDevice);
    FAILS(cudaDeviceDisablePeerAccess(1), cudaErrorPeerAccessNotEnabled);
    FAILS(cudaDeviceEnablePeerAccess(1, 1), cudaErrorInvalidValue);
    OK(cudaDeviceEnablePeerAccess(1, 0));
    FAILS(cudaDeviceEnablePeerAccess(1, 0), cudaErrorPeerAccessAlreadyEnabled);
}

CASE(pointer_of_another_device)
{
    int *from = ramp_on(0), *to = ramp_on(1, 0);
    move<<<1, 8>>>(to, from);
    EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
}

CASE(access_is_one_way)
{
    int *to = ramp_on(1, 0), *from = ramp_on(0);
    OK(cudaDeviceEnablePeerAccess(1, 0));
    OK(cudaSetDevice(1));
    move<<<1, 8>>>(to, from);
}

CASE(access_disabled)
{
    int *to = ramp_on(1, 0), *from = ramp_on(0);
    OK(cudaDeviceEnablePeerAccess(1, 0));
    OK(cudaDeviceDisablePeerAccess(1));
    move<<<1, 8>>>(to, from);
}

/* The suite reads this case's report. */
CASE(traffic_fixed)
{
    int *to = ramp_on(2, 0), *from = ramp_on(0), *own = ramp_on(1, 0), *pinned;
    OK(cudaMallocHost(&pinned, 32));
    OK(cudaDeviceEnablePeerAccess(0, 0));
    OK(cudaDeviceEnablePeerAccess(2, 0));
    move<<<1, 6>>>(to, from);
    move<<<1, 3>>>(pinned, own);
    add_one<<<1, 2>>>(from);
    OK(cudaMemcpyPeerAsync(own, 1, to, 2, 24));
    EXPECT(fetch(own + 5) == 5);
    OK(cudaFreeHost(pinned));
}

static void read_from_pool(bool grant)
{
    int *to = ramp_on(1), *from;
    cudaStream_t stream = stream_on(0);
    OK(cudaSetDevice(1));
    OK(cudaDeviceEnablePeerAccess(0, 0));
    OK(cudaMallocAsync(&from, 32, stream));
    OK(cudaMemsetAsync(from, 0, 32, stream));
    OK(cudaStreamSynchronize(stream));
    cudaMemPool_t pool;
    cudaMemAccessDesc access = {{cudaMemLocationTypeDevice, 1},
                                cudaMemAccessFlagsProtReadWrite};
    OK(cudaDeviceGetDefaultMemPool(&pool, 0));
    OK(cudaMemPoolSetAccess(pool, &access, grant));
    move<<<1, 8>>>(to, from);
    cudaDeviceSynchronize();
    cudaFree(from);
}

CASE(pool_of_another_device)
{
    read_from_pool(false);
}

CASE(pool_of_another_device_fixed)
{
    read_from_pool(true);
}

CASE(stream_of_another_device)
{
    cudaStream_t stream = stream_on(2);
    OK(cudaSetDevice(1));
    count<<<1, 1, 0, stream>>>();
    EXPECT(cudaGetLastError() == cudaErrorInvalidResourceHandle);
}

CASE(event_of_another_device)
{
    cudaEvent_t first = event_on(0), second = event_on(1);
    float time;
    EXPECT(cudaEventRecord(first) == cudaErrorInvalidResourceHandle);
    OK(cudaEventRecord(second));
    OK(cudaSetDevice(0));
    OK(cudaEventRecord(first));
    OK(cudaEventSynchronize(first));
    OK(cudaEventSynchronize(second));
    EXPECT(cudaEventElapsedTime(&time, first, second) ==
           cudaErrorInvalidResourceHandle);
}

CASE(devices_swapped_in_a_copy)
{
    int *from = ramp_on(0), *to = ramp_on(1);
    cudaMemcpyPeer(to, 0, from, 1, 32);
}

static void hand_over(bool ordered)
{
    int *first = ramp_on(0), *middle = ramp_on(0, 0), *last = ramp_on(1, 0);
    cudaEvent_t written = event_on(0);
    move<<<1, 8>>>(middle, first);
    OK(cudaEventRecord(written));
    OK(cudaSetDevice(1));
    if (ordered)
        OK(cudaStreamWaitEvent(0, written));
    OK(cudaMemcpyPeerAsync(last, 1, middle, 0, 32));
    EXPECT(fetch(last + 7) == 7);
}

CASE(default_streams_do_not_wait)
{
    hand_over(false);
}

CASE(default_streams_do_not_wait_fixed)
{
    hand_over(true);
}

CASE(a_blocking_copy_holds_both_devices_fixed)
{
    int *a = ramp_on(0), *b = ramp_on(0, 0), *c = ramp_on(1),
        *d = ramp_on(1, 0);
    cudaStream_t second = stream_on(1), first = stream_on(0);
    move<<<1, 8, 0, first>>>(b, a);
    OK(cudaSetDevice(2));
    OK(cudaMemcpyPeer(c, 1, b, 0, 32));
    OK(cudaSetDevice(1));
    move<<<1, 8, 0, second>>>(d, c);
    OK(cudaMemcpy(a + 1, d + 7, 4, cudaMemcpyDefault));
    EXPECT(fetch(a + 1) == 7);
}

static void wait_on(int device)
{
    OK(cudaSetDevice(1));
    count<<<1, 1>>>();
    OK(cudaSetDevice(device));
    OK(cudaDeviceSynchronize());
    EXPECT(total == 101);
}

CASE(waiting_for_another_device)
{
    wait_on(0);
}

CASE(waiting_for_another_device_fixed)
{
    wait_on(1);
}

CASE(a_reset_spares_the_others_fixed)
{
    int *kept = ramp_on(0), *lost, value;
    cudaStream_t stream = stream_on(0);
    cudaEvent_t event = event_on(0);
    OK(cudaDeviceEnablePeerAccess(1, 0));
    count<<<1, 1>>>();
    size_t before = free_on(1);
    OK(cudaMalloc(&lost, 32));
    OK(cudaDeviceReset());
    EXPECT(free_on(1) == before && current() == 1);
    OK(cudaSetDevice(0));
    OK(cudaEventRecord(event, stream));
    OK(cudaDeviceEnablePeerAccess(1, 0));
    OK(cudaMemcpyFromSymbol(&value, counter, sizeof value));
    EXPECT(value == 6 && fetch(kept + 7) == 7);
}

CASE(a_graph_over_two_devices_fixed)
{
    int *a = ramp_on(0), *b = ramp_on(1, 0), *c = ramp_on(1, 0);
    cudaStream_t first = stream_on(0), second = stream_on(1);
    cudaEvent_t copied = event_on(0), moved = event_on(1);
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    OK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    OK(cudaMemcpyAsync(b, a, 32, cudaMemcpyDefault, first));
    OK(cudaEventRecord(copied, first));
    OK(cudaStreamWaitEvent(second, copied));
    move<<<1, 8, 0, second>>>(c, b);
    OK(cudaEventRecord(moved, second));
    OK(cudaStreamWaitEvent(first, moved));
    OK(cudaStreamEndCapture(first, &graph));
    OK(cudaGraphInstantiate(&ready, own(graph)));
    OK(cudaGraphLaunch(own(ready), first));
    OK(cudaStreamSynchronize(first));
    EXPECT(fetch(c + 7) == 7);
}
