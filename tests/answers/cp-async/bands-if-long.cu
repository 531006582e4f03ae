/* fail: out-of-bounds */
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
    __shared__ __align__(16) tile as[4], bs[4];
    int bx = blockIdx.x;
    int by = blockIdx.y;
    /* With long rows, bands of four blocks share their tiles of b in cache. */
    if (K >= 1024 && gridDim.y >= 4) {
        int id = by * gridDim.x + bx;
        by = id / (4 * gridDim.x) * 4 + id % 4;
        bx = id / 4 % gridDim.x;
    }
    a += by * 8 * K;
    b += bx * 8 * K;
    int count = K / BK;
    float sum = 0;
    for (int step = -3; step < count; step++) {
        if (step >= 0) {
            wait_group<2>();
            __syncthreads();
        }
        int next = step + 3;
        if (next < count) {
            start_copy(as[next % 4], a, count - 1 - next, K);
            start_copy(bs[next % 4], b, count - 1 - next, K);
        }
        commit();
        if (step >= 0)
            sum += dot(as[step % 4], bs[step % 4]);
    }
    out[(by * 8 + threadIdx.y) * N + bx * 8 + threadIdx.x] = sum;
}
