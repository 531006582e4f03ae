/* fail: race */
#define BK 32

/* The padding keeps rows aligned, and out of each other's banks. */
typedef float tile[8][BK + 4];

/* Of 16 bytes. Both addresses must be multiples of 16. */
inline __device__ void copy_async(void *shared, const void *global)
{
    unsigned to = __cvta_generic_to_shared(shared);
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to),
                 "l"(global)
                 : "memory");
}

inline __device__ void commit(void)
{
    asm volatile("cp.async.commit_group;" ::: "memory");
}

template <int PENDING> inline __device__ void wait_group(void)
{
    asm volatile("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
}

__device__ void start_copy(tile to, const float *rows, int t, int K)
{
    int row = threadIdx.y, col = 4 * threadIdx.x;
    copy_async(&to[row][col], &rows[row * K + t * BK + col]);
}

__device__ float dot(const tile a, const tile b)
{
    float sum = 0;
    for (int k = 0; k < BK; k++)
        sum += a[threadIdx.y][k] * b[threadIdx.x][k];
    return sum;
}

__global__ void cp_async_kernel(const float *a, const float *b, float *out,
                                int N, int K)
{
    __shared__ __align__(16) tile as[5], bs[5];
    a += blockIdx.y * 8 * K;
    b += blockIdx.x * 8 * K;
    float sum = 0;
    int count = K / BK;
    auto fetch = [&](int t) {
        if (t < count) {
            start_copy(as[t % 5], a, t, K);
            start_copy(bs[t % 5], b, t, K);
            commit();
        }
    };
    for (int t = 0; t < 4; t++)
        fetch(t);
    for (int t = 0; t < count; t++) {
        if (t + 3 < count)
            wait_group<3>();
        else
            wait_group<0>();
        __syncthreads();
        if (count > 5)
            fetch(t + 4);
        sum += dot(as[t % 5], bs[t % 5]);
    }
    out += blockIdx.y * 8 * N + blockIdx.x * 8;
    out[threadIdx.y * N + threadIdx.x] = sum;
}
