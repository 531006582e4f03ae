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
    return row * WIDTH + (col ^ (3 - row / 2 % 4) * 8);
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
    __shared__ __align__(128) half tiles[48 * WIDTH];
    half *b_tile = tiles + 16 * WIDTH;
    int lane = threadIdx.x;
    float acc[4][4] = {};
    for (int step = 0; step < K; step += 32) {
        /* On long rows, neighbouring blocks start at different tiles. */
        int k0 = step + (K >= 128 ? 32 * blockIdx.x : 0);
        if (k0 >= K)
            k0 -= K;
        __syncwarp();
        copy_tile(tiles, a + blockIdx.y * 16 * K + k0, 16, K);
        copy_tile(b_tile, b + k0 * N + blockIdx.x * 32, 32, N);
        __syncwarp();
        unsigned left[2][4], right[4];
        for (int h = 0; h < 2; h++)
            ldmatrix(left[h], tiles + at(lane % 16, 16 * h + lane / 16 * 8));
        for (int j = 0; j < 4; j++) {
            ldmatrix_trans(right, b_tile + at(lane, 8 * j));
            mma(acc[j], left[1], right + 2);
            mma(acc[j], left[0], right);
        }
    }
    out += blockIdx.y * 16 * N + blockIdx.x * 32;
    for (int i = 0; i < 16; i++)
        out[(lane / 4 + (i & 2) * 4) * N + i / 4 * 8 + lane % 4 * 2 + i % 2] =
            acc[i / 4][i % 4];
}
