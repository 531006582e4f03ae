/* Programs that use NVTX, for timeline.c. */
#include "cases.cuh"

#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvToolsExtCudaRt.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

__global__ void twice(float *x)
{
    x[threadIdx.x] *= 2;
}

static cudaStream_t new_stream(const char *name)
{
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    if (name)
        nvtxNameCudaStreamA(stream, name);
    return stream;
}

static nvtxEventAttributes_t saying(const char *text)
{
    nvtxEventAttributes_t attributes = {};
    attributes.version = NVTX_VERSION;
    attributes.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
    attributes.messageType = NVTX_MESSAGE_TYPE_ASCII;
    attributes.message.ascii = text;
    return attributes;
}

static void CUDART_CB tell(void *)
{
    nvtxMarkA("told");
}

CASE(pipeline)
{
    float *x = unset<float>(8), *y = unset<float>(8), *host;
    OK(cudaMallocHost(&host, 32));
    cudaStream_t copies = new_stream("copies"), sums = new_stream(NULL);
    cudaEvent_t sent;
    OK(cudaEventCreate(&sent));
    nvtxNameOsThreadA(syscall(SYS_gettid), "main");
    nvtxNameCudaDeviceA(0, "left");
    memset(host, 0, 32);

    nvtxRangePushA("frame");
    nvtxRangePushA("send");
    OK(cudaMemcpyAsync(x, host, 32, cudaMemcpyHostToDevice, copies));
    OK(cudaEventRecord(sent, copies));
    nvtxRangePop();
    OK(cudaMemsetAsync(y, 0, 32, sums));
    OK(cudaStreamWaitEvent(sums, sent));
    twice<<<1, 8, 0, sums>>>(x);
    OK(cudaLaunchHostFunc(copies, tell, NULL));
    OK(cudaMemcpy(host, x, 32, cudaMemcpyDeviceToHost));
    nvtxRangePop();
    twice<<<1, 8, 0, sums>>>(y);
    OK(cudaDeviceSynchronize());
    OK(cudaFreeHost(host));
}

CASE(graph)
{
    float *x = zeros<float>(16);
    cudaStream_t first = new_stream(NULL), second = new_stream(NULL);
    cudaEvent_t event;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaEventCreate(&event));
    OK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    OK(cudaEventRecord(event, first));
    OK(cudaStreamWaitEvent(second, event));
    twice<<<1, 8, 0, first>>>(x);
    twice<<<1, 8, 0, second>>>(x + 8);
    OK(cudaEventRecord(event, second));
    OK(cudaStreamWaitEvent(first, event));
    OK(cudaStreamEndCapture(first, &graph));
    OK(cudaGraphInstantiate(&executable, own(graph), 0));
    for (int i = 0; i < 2; i++)
        OK(cudaGraphLaunch(executable, first));
    OK(cudaStreamSynchronize(first));
    own(executable);
}

CASE(peers)
{
    float *x = zeros<float>(8);
    OK(cudaSetDevice(1));
    nvtxNameCudaStreamA(0, "second's own");
    float *y = unset<float>(8);
    OK(cudaMemcpyPeer(y, 1, x, 0, 32));
    twice<<<1, 8>>>(y);
    OK(cudaDeviceSynchronize());
}

CASE(forms)
{
    nvtxDomainHandle_t domain = nvtxDomainCreateA("solver");
    nvtxEventAttributes_t event = saying("rich");
    event.category = 3;
    event.colorType = NVTX_COLOR_ARGB;
    event.color = 0xff0088ff;
    event.payloadType = NVTX_PAYLOAD_TYPE_INT32;
    event.payload.iValue = -7;
    nvtxNameCategoryA(3, "plain");
    nvtxDomainNameCategoryW(domain, 3, L"solving");

    EXPECT(nvtxRangePushW(L"caf\u00e9 \U0001F9F5") == 0);
    EXPECT(nvtxRangePushEx(&event) == 1);
    EXPECT(nvtxDomainRangePushEx(domain, &event) == 0);
    EXPECT(nvtxRangePop() == 1);
    EXPECT(nvtxDomainRangePop(nvtxDomainCreateW(L"solver")) == 0);
    EXPECT(nvtxDomainRangePop(NULL) == 0);

    nvtxRangeId_t first = nvtxRangeStartA("first");
    event = saying(NULL);
    event.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
    event.message.registered = nvtxDomainRegisterStringA(domain, "second");
    nvtxRangeId_t second = nvtxDomainRangeStartEx(domain, &event);
    std::thread([=] {
        EXPECT(nvtxRangePushA("never popped") == 0);
        nvtxRangeEnd(first);
    }).join();
    nvtxDomainRangeEnd(domain, second);
    nvtxDomainDestroy(domain);
}

CASE(odd_names)
{
    cudaStream_t gone = new_stream(NULL);
    OK(cudaStreamDestroy(gone));
    nvtxNameCudaStreamA(gone, "gone");
    nvtxMarkA("\"}] <b>%s%n\\ \x1b[2J\n\xc2\x9b");
    nvtxMarkA("not \xff UTF-8");
    nvtxMarkA(NULL);
    nvtxMarkEx(NULL);
    nvtxRangeEnd(99);
    OK(cudaGetLastError());
}

CASE(unbalanced)
{
    nvtxRangePushA("here");
    std::thread([] {
        EXPECT(nvtxRangePop() < 0); /* the wrong thread */
    }).join();
    EXPECT(nvtxRangePop() == 0);
    OK(cudaGetLastError());
}

CASE(forked)
{
    nvtxRangePushA("parent");
    if (fork() == 0) {
        EXPECT(nvtxRangePop() == 0);
        nvtxMarkA("child");
        exit(0);
    }
    int status;
    EXPECT(wait(&status) > 0 && status == 0);
    nvtxRangePop();
}

#if __has_include(<nvtx3/nvtx3.hpp>)
#include <nvtx3/nvtx3.hpp>

CASE(scoped)
{
    NVTX3_FUNC_RANGE();
    nvtx3::scoped_range range{"inner"};
}
#else
/* What the wrapper does, for the toolkits that lack it. */
CASE(scoped)
{
    nvtxRangePushA(__func__);
    nvtxRangePushA("inner");
    nvtxRangePop();
    nvtxRangePop();
}
#endif
