/* fail: out-of-bounds */
#include <cuda_fp16.h>

const int HEIGHT = 16, WIDTH = 32, CHUNK = 8;

inline __device__ void mma(float c[4], const unsigned a[4], const unsigned b[2])
{
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
                 "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                 : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]),
                   "r"(b[1]));
}

inline __device__ void ldmatrix(unsigned frag[4], const half *row)
{
    unsigned address = __cvta_generic_to_shared(row);
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(frag[0]), "=r"(frag[1]), "=r"(frag[2]), "=r"(frag[3])
                 : "r"(address)
                 : "memory");
}

inline __device__ void ldmatrix_trans(unsigned frag[4], const half *row)
{
    unsigned address = __cvta_generic_to_shared(row);
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 "
                 "{%0,%1,%2,%3}, [%4];"
                 : "=r"(frag[0]), "=r"(frag[1]), "=r"(frag[2]), "=r"(frag[3])
                 : "r"(address)
                 : "memory");
}

/* Where an element lies in either tile. Change it last. */
__device__ int at(int row, int col)
{
    return row * WIDTH + ((col / 8 + 3 * (row / 2)) & 3) * 8 + col % 8;
}

__device__ void copy_tile(half *tile, const half *from, int height, int stride)
{
    for (int i = threadIdx.x * CHUNK; i < height * WIDTH;
         i += warpSize * CHUNK) {
        int row = i / WIDTH, col = i % WIDTH;
        uint4 *to = (uint4 *)&tile[at(row, col)];
        *to = *(const uint4 *)&from[row * stride + col];
    }
}

/* out = a b. Blocks of one warp, one for each HEIGHT by WIDTH tile of out. */
__global__ void ldmatrix_kernel(const half *a, const half *b, float *out, int N,
                                int K)
{
    /* Declare the tiles and the accumulators */
    __shared__ __align__(128) half a_tile[HEIGHT * WIDTH];
    __shared__ __align__(128) half b_tile[WIDTH * WIDTH];
    int row0 = blockIdx.y * HEIGHT, col0 = blockIdx.x * WIDTH;
    if (gridDim.x * gridDim.y >= 128) {
        int id = blockIdx.y * gridDim.x + blockIdx.x, per = 4 * gridDim.x;
        row0 = (id / per * 4 + id % 4) * HEIGHT;
        col0 = id % per / 4 * WIDTH;
    }
    float acc[WIDTH / CHUNK][4] = {}; /* for each eight columns */
    for (int k0 = 0; k0 < K; k0 += WIDTH) {
        /* Fill both tiles */
        copy_tile(a_tile, &a[row0 * K + k0], HEIGHT, K);
        copy_tile(b_tile, &b[k0 * N + col0], WIDTH, N);
        __syncwarp();
        unsigned af[2][4], bf[4];
        int l = threadIdx.x;
        for (int h = 0; h < 2; h++)
            ldmatrix(af[h], &a_tile[at(l % 16, 16 * h + l / 16 * 8)]);
        for (int j = 0; j < 4; j++) {
            ldmatrix_trans(bf, &b_tile[at(l, 8 * j)]);
            mma(acc[j], af[1], bf + 2);
            mma(acc[j], af[0], bf);
        }
        __syncwarp();
    }
    for (int e = 0; e < 16; e++)
        out[(row0 + threadIdx.x / 4 + (e & 2) * 4) * N + col0 + e / 4 * 8 +
            threadIdx.x % 4 * 2 + e % 2] = acc[e / 4][e % 4];
}
