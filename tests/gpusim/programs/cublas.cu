/* cuBLAS against plain loops, and then its misuse. Data are small integers, so
   every precision gives exact results. */
#include "cases.cuh"

#include <cublas_v2.h>

#define BLAS(call) EXPECT((call) == CUBLAS_STATUS_SUCCESS)
#define GIVES(status, call) EXPECT((call) == CUBLAS_STATUS_##status)
#define N CUBLAS_OP_N
#define T CUBLAS_OP_T

static const float one = 1, zero = 0;

static cublasHandle_t handle(void)
{
    static cublasHandle_t made;
    if (!made)
        BLAS(cublasCreate(&made));
    return made;
}

/* An array on the device, and what it should hold. */
template <typename E> struct twin {
    size_t count;
    double *host;
    E *device;

    twin(size_t count) : count(count), host(new double[count])
    {
        E *values = new E[count];
        for (size_t i = 0; i < count; i++)
            values[i] = (E)(host[i] = rand() % 7 - 3);
        OK(cudaMalloc(&device, count * sizeof(E)));
        BLAS(cublasSetVector(count, sizeof(E), values, 1, device, 1));
        delete[] values;
    }

    ~twin()
    {
        E *values = new E[count];
        BLAS(cublasGetVector(count, sizeof(E), device, 1, values, 1));
        for (size_t i = 0; i < count; i++)
            EXPECT((double)values[i] == host[i]);
        delete[] values;
        delete[] host;
        OK(cudaFree(device));
    }
};

/* Every operation, with gaps between columns and between batches, and arrays
   that end with their last element. */
template <typename In, typename Out, typename Scale, typename Call>
static void try_gemm(int batches, Call call, int m = 5, int n = 3, int k = 4)
{
    for (int ops = 0; ops < 4; ops++) {
        bool ta = ops & 1, tb = ops & 2;
        int lda = (ta ? k : m) + 1, ldb = (tb ? n : k) + 2, ldc = m + 3;
        int sa = lda * (ta ? m : k), sb = ldb * (tb ? k : n), sc = ldc * n;
        twin<In> a(batches * sa - 1), b(batches * sb - 2);
        twin<Out> c(batches * sc - 3);
        Scale alpha = (Scale)2.0, beta = (Scale)-3.0;
        BLAS(call(ta ? T : N, tb ? CUBLAS_OP_C : N, m, n, k, &alpha, a.device,
                  lda, sa, b.device, ldb, sb, &beta, c.device, ldc, sc));
        for (int cell = 0; cell < batches * m * n; cell++) {
            int i = cell % m, j = cell / m % n, batch = cell / m / n;
            double sum = 0, *out = &c.host[batch * sc + j * ldc + i];
            for (int p = 0; p < k; p++)
                sum += a.host[batch * sa + (ta ? i * lda + p : p * lda + i)] *
                       b.host[batch * sb + (tb ? p * ldb + j : j * ldb + p)];
            *out = 2 * sum - 3 * *out;
        }
    }
}

#define CALL(function, ...)                                                    \
    [&](auto ta, auto tb, int m, int n, int k, auto alpha, auto a, int lda,    \
        int sa, auto b, int ldb, int sb, auto beta, auto c, int ldc, int sc) { \
        return function(handle(), ta, tb, m, n, k, alpha, __VA_ARGS__);        \
    }
#define PLAIN(function) CALL(function, a, lda, b, ldb, beta, c, ldc)
#define BATCHED(function)                                                      \
    CALL(function, a, lda, sa, b, ldb, sb, beta, c, ldc, sc, 3)

CASE(gemm_fixed)
{
    try_gemm<float, float, float>(1, PLAIN(cublasSgemm));
    try_gemm<double, double, double>(1, PLAIN(cublasDgemm));
    try_gemm<half, half, half>(1, PLAIN(cublasHgemm));
    try_gemm<float, float, float>(3, BATCHED(cublasSgemmStridedBatched));
    try_gemm<double, double, double>(3, BATCHED(cublasDgemmStridedBatched));
    try_gemm<half, half, half>(3, BATCHED(cublasHgemmStridedBatched));
    try_gemm<half, float, float>(1, CALL(cublasSgemmEx, a, CUDA_R_16F, lda, b,
                                         CUDA_R_16F, ldb, beta, c, CUDA_R_32F,
                                         ldc));
}

/* Large enough for the machine's BLAS, if it has one. */
CASE(large_gemm_fixed)
{
    try_gemm<float, float, float>(1, PLAIN(cublasSgemm), 230, 210, 220);
}

template <typename In, typename Out, typename Scale>
static void try_ex(cudaDataType in, cudaDataType out, cublasComputeType_t type)
{
    try_gemm<In, Out, Scale>(1, CALL(cublasGemmEx, a, in, lda, b, in, ldb, beta,
                                     c, out, ldc, type, CUBLAS_GEMM_DEFAULT));
    try_gemm<In, Out, Scale>(3, CALL(cublasGemmStridedBatchedEx, a, in, lda, sa,
                                     b, in, ldb, sb, beta, c, out, ldc, sc, 3,
                                     type, CUBLAS_GEMM_DEFAULT));
}

CASE(gemm_ex_fixed)
{
    typedef nv_bfloat16 bf16;
    try_ex<half, half, half>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
    try_ex<half, half, float>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F);
    try_ex<half, float, float>(CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
    try_ex<bf16, bf16, float>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
    try_ex<bf16, float, float>(CUDA_R_16BF, CUDA_R_32F, CUBLAS_COMPUTE_32F);
    try_ex<double, double, double>(CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F);
}

static float times_one(float value, cublasComputeType_t type)
{
    static float *d = unset<float>(3);
    float values[] = {value, 1};
    BLAS(cublasSetVector(2, sizeof(float), values, 1, d, 1));
    BLAS(cublasGemmEx(handle(), N, N, 1, 1, 1, &one, d, CUDA_R_32F, 1, d + 1,
                      CUDA_R_32F, 1, &zero, d + 2, CUDA_R_32F, 1, type,
                      CUBLAS_GEMM_DEFAULT));
    return fetch(d + 2);
}

CASE(fast_types_round_their_inputs_fixed)
{
    float x = 1 + 0x1p-7f + 0x1p-10f + 0x1p-12f, ten_bits = x - 0x1p-12f;
    EXPECT(times_one(x, CUBLAS_COMPUTE_32F) == x);
    EXPECT(times_one(x, CUBLAS_COMPUTE_32F_FAST_16F) == ten_bits);
    EXPECT(times_one(x, CUBLAS_COMPUTE_32F_FAST_16BF) == 1 + 0x1p-7f);
    EXPECT(times_one(x * 0x1p40f, CUBLAS_COMPUTE_32F_FAST_TF32) ==
           ten_bits * 0x1p40f);
    BLAS(cublasSetMathMode(handle(), CUBLAS_TF32_TENSOR_OP_MATH));
    EXPECT(times_one(x, CUBLAS_COMPUTE_32F) == ten_bits);
    EXPECT(times_one(x, CUBLAS_COMPUTE_32F_PEDANTIC) == x);
}

static int at(int i, int n, int increment)
{
    return increment > 0 ? i * increment : (i - (n - 1)) * increment;
}

template <typename E, typename Axpy, typename Copy, typename Scal, typename Dot,
          typename Nrm2, typename Gemv>
static void try_vectors(Axpy axpy, Copy copy, Scal scal, Dot dot, Nrm2 nrm2,
                        Gemv gemv)
{
    const int n = 6, steps[] = {1, 3, -2};
    for (int pair = 0; pair < 9; pair++) {
        int ix = steps[pair % 3], iy = steps[pair / 3];
        twin<E> x((n - 1) * abs(ix) + 1), y((n - 1) * abs(iy) + 1);
        twin<E> z(y.count), a(n * n);
        E alpha = 2, beta = -3, product, norm;
        double sum = 0, squares = 0;
        BLAS(dot(handle(), n, x.device, ix, y.device, iy, &product));
        BLAS(nrm2(handle(), n, x.device, ix, &norm));
        BLAS(axpy(handle(), n, &alpha, x.device, ix, y.device, iy));
        BLAS(copy(handle(), n, x.device, ix, z.device, iy));
        BLAS(scal(handle(), n, &beta, z.device, iy));
        for (int i = 0; i < n; i++) {
            double xi = x.host[at(i, n, ix)], *yi = &y.host[at(i, n, iy)];
            sum += xi * *yi;
            squares += ix > 0 ? xi * xi : 0;
            *yi += 2 * xi;
            z.host[at(i, n, iy)] = iy > 0 ? -3 * xi : xi;
        }
        EXPECT(product == sum && norm == (E)sqrt(squares));

        bool turn = pair % 2;
        int rows = turn ? 4 : 5, k = turn ? 5 : 4;
        BLAS(gemv(handle(), turn ? T : N, 5, 4, &alpha, a.device, n, x.device,
                  ix, &beta, y.device, iy));
        for (int i = 0; i < rows; i++) {
            double *yi = &y.host[at(i, rows, iy)];
            *yi *= -3;
            for (int p = 0; p < k; p++)
                *yi += 2 * a.host[turn ? i * n + p : p * n + i] *
                       x.host[at(p, k, ix)];
        }
    }
}

CASE(vectors_fixed)
{
    try_vectors<float>(cublasSaxpy, cublasScopy, cublasSscal, cublasSdot,
                       cublasSnrm2, cublasSgemv);
    try_vectors<double>(cublasDaxpy, cublasDcopy, cublasDscal, cublasDdot,
                        cublasDnrm2, cublasDgemv);
}

CASE(what_is_multiplied_by_zero_is_not_read_fixed)
{
    float *a = ramp<float>(4), *c = unset<float>(4), two = 2, result = 1;
    BLAS(cublasSgemm(handle(), N, N, 2, 2, 2, &one, a, 2, a, 2, &zero, c, 2));
    BLAS(cublasSgemm(handle(), N, N, 2, 2, 2, &zero, 0, 2, 0, 2, &two, c, 2));
    BLAS(cublasSgemm(handle(), N, N, 2, 2, 0, &one, 0, 2, 0, 1, &two, c, 2));
    BLAS(cublasSgemm(handle(), N, N, 0, 2, 2, &one, 0, 1, 0, 2, &two, 0, 1));
    EXPECT(fetch(c + 3) == 44);
    BLAS(cublasSdot(handle(), 0, NULL, 1, NULL, 1, &result));
    EXPECT(result == 0);
}

CASE(copies_fixed)
{
    float *d = zeros<float>(7), from[] = {1, 2, 9, 3, 4}, to[7] = {0};
    BLAS(cublasSetMatrix(2, 2, sizeof(float), from, 3, d, 5));
    BLAS(cublasSetVectorAsync(2, sizeof(float), from, 2, d + 2, 1, 0));
    BLAS(cublasGetMatrixAsync(7, 1, sizeof(float), d, 7, to, 7, 0));
    OK(cudaDeviceSynchronize());
    float wanted[] = {1, 2, 1, 9, 0, 3, 4};
    EXPECT(memcmp(to, wanted, sizeof to) == 0);
}

CASE(a_handle_keeps_its_settings_fixed)
{
    cudaStream_t stream, got;
    cublasPointerMode_t pointers;
    cublasMath_t math;
    int version;
    OK(cudaStreamCreate(&stream));
    BLAS(cublasSetStream(handle(), stream));
    BLAS(cublasSetPointerMode(handle(), CUBLAS_POINTER_MODE_DEVICE));
    BLAS(cublasSetMathMode(handle(), CUBLAS_PEDANTIC_MATH));
    BLAS(cublasSetWorkspace(handle(), unset<char>(1 << 14), 1 << 14));
    BLAS(cublasGetStream(handle(), &got));
    BLAS(cublasGetPointerMode(handle(), &pointers));
    BLAS(cublasGetMathMode(handle(), &math));
    BLAS(cublasGetVersion(NULL, &version));
    EXPECT(got == stream && pointers == CUBLAS_POINTER_MODE_DEVICE);
    EXPECT(math == CUBLAS_PEDANTIC_MATH && version / 10000 == CUBLAS_VER_MAJOR);
    EXPECT(!strcmp(cublasGetStatusName(CUBLAS_STATUS_MAPPING_ERROR),
                   "CUBLAS_STATUS_MAPPING_ERROR"));
    EXPECT(!strcmp(cublasGetStatusString(CUBLAS_STATUS_SUCCESS), "success"));
}

static cudaStream_t new_stream(void)
{
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    BLAS(cublasSetStream(handle(), stream));
    return stream;
}

CASE(a_graph_keeps_a_host_scalar_and_reads_a_device_one_fixed)
{
    float *x = ramp<float>(4), *factor = ramp<float>(2), alpha = 2, ten = 10;
    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    BLAS(cublasSscal(handle(), 4, &alpha, x, 1));
    BLAS(cublasSetPointerMode(handle(), CUBLAS_POINTER_MODE_DEVICE));
    BLAS(cublasSscal(handle(), 4, factor, x, 1));
    BLAS(cublasSdot(handle(), 2, x, 1, x, 1, factor + 1));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&executable, own(graph), 0));
    EXPECT(fetch(x + 1) == 1);
    alpha = 0;
    BLAS(cublasSetVector(1, sizeof ten, &ten, 1, factor, 1));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphLaunch(own(executable), stream));
    EXPECT(fetch(x + 1) == 400 && fetch(factor + 1) == 400 * 400);
}

__global__ void increment(float *x)
{
    x[threadIdx.x] += 1;
}

static float *managed_ones(void)
{
    float *x;
    OK(cudaMallocManaged(&x, 2 * sizeof *x));
    x[0] = x[1] = 1;
    return (float *)(owned[owned_count++] = x);
}

CASE(a_result_on_the_host_and_a_destroy_both_wait_fixed)
{
    float *x = managed_ones(), result;
    increment<<<1, 2, 0, new_stream()>>>(x);
    BLAS(cublasSdot(handle(), 2, x, 1, x, 1, &result));
    EXPECT(result == 8 && x[0] == 2);
    BLAS(cublasSscal(handle(), 2, &result, x, 1));
    BLAS(cublasDestroy(handle()));
    EXPECT(x[1] == 16);
}

CASE(a_kernel_reads_the_result_fixed)
{
    float *x = ramp<float>(4), *y = unset<float>(8);
    BLAS(cublasScopy(handle(), 4, x, 1, y, 1));
    increment<<<1, 4>>>(y);
    EXPECT(fetch(y + 3) == 4);
}

CASE(a_kernel_reads_a_gap_in_the_result)
{
    float *x = ramp<float>(4), *y = unset<float>(8);
    BLAS(cublasScopy(handle(), 4, x, 1, y, 2));
    increment<<<1, 2>>>(y);
}

CASE(host_reads_too_soon)
{
    float *x = managed_ones();
    BLAS(cublasSscal(handle(), 2, &one, x, 1));
    EXPECT(x[0] == 1);
}

CASE(kernel_in_another_stream)
{
    float *x = ramp<float>(4);
    increment<<<1, 4, 0, new_stream()>>>(x);
    new_stream();
    BLAS(cublasSscal(handle(), 4, &one, x, 1));
}

CASE(host_result_in_a_capture)
{
    float *x = ramp<float>(4), result;
    cudaGraph_t graph;
    cudaStream_t stream = new_stream();
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    GIVES(EXECUTION_FAILED, cublasSnrm2(handle(), 4, x, 1, &result));
    cudaStreamEndCapture(stream, &graph);
    EXPECT(cudaGetLastError() == cudaErrorStreamCaptureInvalidated);
}

CASE(row_major_leading_dimension)
{
    float *a = ramp<float>(4 * 2), *b = ramp<float>(2 * 3);
    float *c = unset<float>(4 * 3);
    GIVES(INVALID_VALUE,
          cublasSgemm(handle(), N, N, 4, 3, 2, &one, a, 2, b, 3, &zero, c, 3));
    GIVES(INVALID_VALUE,
          cublasSgemv(handle(), N, 4, 2, &one, a, 2, b, 1, &zero, c, 1));
    OK(cudaGetLastError());
}

CASE(row_major_overrun)
{
    float *a = ramp<float>(2 * 3), *b = ramp<float>(3 * 4);
    float *c = unset<float>(2 * 4);
    BLAS(cublasSgemm(handle(), N, N, 2, 4, 3, &one, a, 3, b, 4, &zero, c, 4));
    EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
    GIVES(EXECUTION_FAILED, cublasSscal(handle(), 1, &one, a, 1));
}

CASE(one_batch_too_many)
{
    float *a = ramp<float>(4), *c = unset<float>(8);
    cublasSgemmStridedBatched(handle(), N, N, 2, 2, 2, &one, a, 2, 0, a, 2, 0,
                              &zero, c, 2, 4, 3);
}

CASE(one_element_too_many)
{
    cublasSscal(handle(), 5, &one, ramp<float>(4), 1);
}

CASE(vector_on_the_host)
{
    float x[4] = {0};
    cublasSscal(handle(), 4, &one, x, 1);
}

CASE(freed_vector)
{
    float *x;
    OK(cudaMalloc(&x, 16));
    OK(cudaFree(x));
    cublasSscal(handle(), 4, &one, x, 1);
}

CASE(misaligned_vector)
{
    cublasSscal(handle(), 2, &one, (float *)(zeros<char>(16) + 2), 1);
}

CASE(scalars_in_the_wrong_place)
{
    float *x = ramp<float>(4);
    GIVES(INVALID_VALUE, cublasSdot(handle(), 2, x, 1, x, 1, x + 3));
    BLAS(cublasSetPointerMode(handle(), CUBLAS_POINTER_MODE_DEVICE));
    cublasSscal(handle(), 4, &one, x, 1);
}

CASE(unset_inputs)
{
    float *a = ramp<float>(4), *b = unset<float>(4), *c = unset<float>(4);
    BLAS(cublasScopy(handle(), 3, a, 1, b, 1));
    cublasSgemm(handle(), N, N, 2, 2, 2, &one, a, 2, b, 2, &one, c, 2);
}

CASE(product_in_place)
{
    float *a = ramp<float>(8);
    cublasSgemm(handle(), N, N, 2, 2, 2, &one, a, 2, a, 2, &zero, a + 4, 2);
    cublasSgemm(handle(), N, N, 2, 2, 2, &one, a, 2, a + 4, 2, &zero, a + 4, 2);
}

CASE(bad_arguments)
{
    float *a = ramp<float>(4), x[4];
    cublasHandle_t h = handle();
    GIVES(INVALID_VALUE,
          cublasSgemm(h, N, N, 1, 1, -1, &one, a, 1, a, 1, &one, a, 1));
    GIVES(INVALID_VALUE,
          cublasSgemm(h, N, N, 1, 1, 1, NULL, a, 1, a, 1, &one, a, 1));
    GIVES(INVALID_VALUE, cublasSgemv(h, N, 1, 1, &one, a, 1, a, 0, &one, a, 1));
    GIVES(NOT_SUPPORTED,
          cublasSgemmEx(h, N, N, 1, 1, 1, &one, a, CUDA_R_32F, 1, a, CUDA_R_16F,
                        1, &one, a, CUDA_R_32F, 1));
    GIVES(INVALID_VALUE, cublasSetVector(4, sizeof(float), x, 0, a, 1));
    GIVES(MAPPING_ERROR, cublasSetVector(4, sizeof(float), a, 1, x, 1));
    GIVES(MAPPING_ERROR, cublasGetVector(4, sizeof(double), a, 1, x, 1));
    GIVES(NOT_INITIALIZED, cublasSscal(NULL, 4, &one, a, 1));
    BLAS(cublasDestroy(h));
    GIVES(NOT_INITIALIZED, cublasSscal(h, 4, &one, a, 1));
}

CASE(a_handle_for_each_device_fixed)
{
    cublasHandle_t handles[2];
    float norm, *x[2];
    for (int device = 0; device < 2; device++) {
        OK(cudaSetDevice(device));
        BLAS(cublasCreate(&handles[device]));
        x[device] = ramp<float>(5, device + 1);
        BLAS(cublasSnrm2(handles[device], 2, x[device] + 3, 1, &norm));
        EXPECT(norm == 5 * (device + 1));
    }
    OK(cudaDeviceEnablePeerAccess(0, 0));
    BLAS(cublasSdot(handles[1], 2, x[0], 1, x[1], 1, &norm));
    EXPECT(norm == 2);
    BLAS(cublasDestroy(handles[0]));
}

CASE(another_device)
{
    cudaStream_t stream = new_stream();
    cublasHandle_t second;
    float *x = ramp<float>(4);
    OK(cudaSetDevice(1));
    GIVES(EXECUTION_FAILED, cublasSscal(handle(), 4, &one, x, 1));
    BLAS(cublasCreate(&second));
    BLAS(cublasSetStream(second, stream));
    GIVES(EXECUTION_FAILED, cublasSscal(second, 4, &one, x, 1));
    BLAS(cublasSetStream(second, NULL));
    cublasSscal(second, 4, &one, x, 1);
}
