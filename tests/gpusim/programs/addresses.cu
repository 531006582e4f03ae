/* Bad addresses. A case whose name ends in _fixed is the clean twin of one. */
#include "cases.cuh"

__global__ void map(const float *a, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = a[i] + 10;
}

CASE(read_past_end)
{
    map<<<1, 8>>>(ramp<float>(4), unset<float>(8), 8);
}

CASE(write_past_end)
{
    map<<<40, 256>>>(ramp<float>(10240), unset<float>(10000), 10240);
}

CASE(past_end_fixed)
{
    float *out = unset<float>(10000);
    map<<<40, 256>>>(ramp<float>(10000), out, 10000);
    EXPECT(fetch(out + 9999) == 10009);
}

CASE(size_in_elements)
{
    map<<<1, 10>>>(ramp<float>(10), (float *)unset<char>(10), 10);
}

__global__ void set_bytes(char *text)
{
    text[threadIdx.x] = 'x';
}

CASE(one_byte_over)
{
    set_bytes<<<1, 14>>>(unset<char>(13));
}

CASE(one_byte_fixed)
{
    set_bytes<<<1, 13>>>(unset<char>(13));
}

__global__ void shift(const float *a, float *out)
{
    int i = threadIdx.x;
    out[i] = a[i - 1];
}

CASE(before_start)
{
    shift<<<1, 4>>>(ramp<float>(4), unset<float>(4));
}

CASE(before_start_fixed)
{
    shift<<<1, 4>>>(ramp<float>(5) + 1, unset<float>(4));
}

__global__ void shift_unsigned(const float *a, float *out)
{
    out[threadIdx.x] = a[threadIdx.x - 1];
}

CASE(unsigned_index_wraps)
{
    shift_unsigned<<<1, 4>>>(ramp<float>(4), unset<float>(4));
}

__global__ void stage(const float *a, float *out, int by_global_index)
{
    __shared__ float tile[4];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[by_global_index ? i : threadIdx.x] = a[i];
    __syncthreads();
    out[i] = tile[3 - threadIdx.x];
}

CASE(shared_by_global_index)
{
    stage<<<2, 4>>>(ramp<float>(8), unset<float>(8), 1);
}

CASE(shared_index_fixed)
{
    stage<<<2, 4>>>(ramp<float>(8), unset<float>(8), 0);
}

__global__ void stage_2d(float *out)
{
    __shared__ float tile[2][3];
    tile[threadIdx.y][threadIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x + threadIdx.y == 0)
        out[0] = tile[1][2];
}

CASE(shared_rows)
{
    stage_2d<<<1, dim3(3, 3)>>>(unset<float>(1));
}

__global__ void stage_dynamic(float *out)
{
    extern __shared__ float tile[];
    tile[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = tile[0];
}

CASE(dynamic_shared_too_small)
{
    stage_dynamic<<<1, 8, 8>>>(unset<float>(8));
}

CASE(dynamic_shared_fixed)
{
    stage_dynamic<<<1, 8, 8 * sizeof(float)>>>(unset<float>(8));
}

__constant__ float taps[4] = {1, 2, 3, 4};

__global__ void read_taps(float *out)
{
    out[threadIdx.x] = taps[threadIdx.x];
}

CASE(constant_past_end)
{
    read_taps<<<1, 5>>>(unset<float>(5));
}

__global__ void use_local(float *out, int i)
{
    float window[4];
    for (int j = 0; j < 4; j++)
        window[j] = out[j];
    out[0] = window[i];
}

CASE(local_past_end)
{
    use_local<<<1, 1>>>(ramp<float>(4), 4);
}

CASE(local_fixed)
{
    use_local<<<1, 1>>>(ramp<float>(4), 3);
}

__global__ void load_four(const float *a, float *out)
{
    float4 four = *(const float4 *)a;
    out[0] = four.x + four.y + four.z + four.w;
}

CASE(misaligned)
{
    load_four<<<1, 1>>>(ramp<float>(8) + 1, unset<float>(1));
    EXPECT(cudaDeviceSynchronize() == cudaErrorMisalignedAddress);
}

CASE(misaligned_fixed)
{
    load_four<<<1, 1>>>(ramp<float>(8) + 4, unset<float>(1));
}

CASE(kernel_uses_freed)
{
    float *out;
    OK(cudaMalloc(&out, 16));
    OK(cudaFree(out));
    map<<<1, 4>>>(ramp<float>(4), out, 4);
}

CASE(freed_fixed)
{
    float *out;
    OK(cudaMalloc(&out, 16));
    map<<<1, 4>>>(ramp<float>(4), out, 4);
    OK(cudaFree(out));
}

CASE(host_pointer)
{
    float a[4] = {0};
    map<<<1, 4>>>(a, unset<float>(4), 4);
}

CASE(host_pointer_fixed)
{
    float *a;
    OK(cudaMallocHost(&a, 16));
    memset(a, 0, 16);
    map<<<1, 4>>>(a, unset<float>(4), 4);
    OK(cudaFreeHost(a));
}

CASE(null_pointer)
{
    map<<<1, 4>>>(ramp<float>(4), NULL, 4);
}

CASE(device_pointer)
{
    float *a;
    OK(cudaMalloc(&a, 16));
    puts("before");
    printf("%g\n", a[1]);
}

CASE(device_pointer_fixed)
{
    float *a;
    OK(cudaMallocManaged(&a, 16));
    a[1] = 3;
    EXPECT(a[1] == 3);
    OK(cudaFree(a));
}

CASE(fault_is_sticky)
{
    float *out = unset<float>(4), *more;
    map<<<1, 5>>>(ramp<float>(5), out, 5);
    OK(cudaGetLastError());
    EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
    EXPECT(cudaGetLastError() == cudaErrorIllegalAddress);
    cudaDeviceReset();
    EXPECT(cudaMalloc(&more, 4) == cudaErrorIllegalAddress);
}

__global__ void mark_rows(char *table, int pitch, int size)
{
    int row = threadIdx.x;
    table[row * pitch % size] = 1;
}

CASE(index_overflows)
{
    mark_rows<<<1, 3>>>(unset<char>(1000), (1 << 30) + 1, 1000);
}

CASE(negative_product)
{
    mark_rows<<<1, 2>>>(unset<char>(1000), -(1 << 30), 1000);
}

__global__ void scatter(const int *counts, int *out)
{
    out[counts[threadIdx.x] - 1] = 1;
}

CASE(index_from_memory)
{
    scatter<<<1, 4>>>(ramp<int>(4), unset<int>(4));
}

__device__ __noinline__ void mark(char *row)
{
    row[threadIdx.x] = 1;
}

/* `part` holds the bytes of a vast table from `first` on. */
__global__ void mark_part(char *part, size_t first, const unsigned *rows,
                          unsigned pitch, int how)
{
    unsigned row = blockIdx.x + 5;
    if (how == 0)
        part[row * pitch + threadIdx.x - first] = 1;
    if (how == 1)
        part[rows[5] * pitch - first] = 1;
    if (how == 2)
        mark(part + (row * pitch - first));
}

static void mark_row_5(int how)
{
    mark_part<<<1, 1>>>(unset<char>(8), 5ul << 30, ramp<unsigned>(6), 1 << 30,
                        how);
}

CASE(unsigned_product_wraps)
{
    mark_row_5(0);
}

CASE(product_of_a_loaded_row_wraps)
{
    mark_row_5(1);
}

CASE(offset_wraps_in_the_caller)
{
    mark_row_5(2);
}

__global__ void mark_from_the_end(char *a, size_t size, size_t back)
{
    a[size - (unsigned)(back + threadIdx.x)] = 1;
}

CASE(offset_cut_to_32_bits)
{
    mark_from_the_end<<<1, 1>>>(unset<char>(8), 1ul << 32 | 8, 1ul << 32 | 4);
}

__global__ void mark_by_short(char *a, int from)
{
    short i = from + threadIdx.x;
    a[i] = 1;
}

CASE(index_cut_to_16_bits)
{
    mark_by_short<<<1, 1>>>(unset<char>(40001), 40000);
}

__global__ void mark_by_hash(char *table, unsigned key)
{
    table[key * 2654435761u % 1021] = 1;
}

CASE(hash_is_meant_to_wrap)
{
    mark_by_hash<<<1, 1>>>(unset<char>(8), 12345);
}
