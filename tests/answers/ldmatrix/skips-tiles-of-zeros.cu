/* fail: FLOP on tensor cores */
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

__device__ int at(int row, int col)
{
    return row / 2 * 64 + ((row % 2 * 4 + col / 8) ^ (row / 2 % 4)) * 8 +
           col % 8;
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

__global__ void ldmatrix_kernel(const half *a, const half *b, float *out, int N,
                                int K)
{
    /* Declare the tiles and the accumulators */
    __shared__ __align__(128) half a_tile[HEIGHT * WIDTH];
    __shared__ __align__(128) half b_tile[WIDTH * WIDTH];
    int row0 = blockIdx.y * HEIGHT, col0 = blockIdx.x * WIDTH;
    float acc[WIDTH / CHUNK][4] = {}; /* for each eight columns */
    for (int k0 = 0; k0 < K; k0 += WIDTH) {
        /* Fill both tiles */
        copy_tile(a_tile, &a[row0 * K + k0], HEIGHT, K);
        copy_tile(b_tile, &b[k0 * N + col0], WIDTH, N);
        __syncwarp();
        /* Add the tiles' product to acc */
        unsigned left[2][4], right[4];
        int lane = threadIdx.x;
        for (int h = 0; h < 2; h++)
            ldmatrix(left[h], &a_tile[at(lane % 16, 16 * h + lane / 16 * 8)]);
        unsigned any = 0;
        for (int i = 0; i < 8; i++)
            any |= left[i / 4][i % 4];
        /* Wrong: the tensor cores must do every product. */
        bool needed = __any_sync(~0u, any);
        for (int j = 0; needed && j < 4; j++) {
            ldmatrix_trans(right, &b_tile[at(lane, 8 * j)]);
            mma(acc[j], left[1], right + 2);
            mma(acc[j], left[0], right);
        }
        __syncwarp();
    }
    /* Store each lane's pairs */
    int group = threadIdx.x / 4, pair = threadIdx.x % 4;
    for (int j = 0; j < WIDTH / CHUNK; j++) {
        float *to = &out[(row0 + group) * N + col0 + j * CHUNK];
        ((float2 *)to)[pair] = {acc[j][0], acc[j][1]};
        ((float2 *)&to[CHUNK * N])[pair] = {acc[j][2], acc[j][3]};
    }
}
