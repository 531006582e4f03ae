/* fail: wrong values */
#ifndef BX
#define BX 8
#define BY 4
#define DEPTH 8
#endif

struct volume {
    const float *a;
    int nx, ny, nz;
};

__device__ float fetch(struct volume v, int x, int y, int z)
{
    if (0 <= x && x < v.nx && 0 <= y && y < v.ny && 0 <= z && z < v.nz)
        return v.a[(z * v.ny + y) * v.nx + x];
    return 0;
}

__device__ float seven_point(float here, float around)
{
    return here + 0.125f * (around - 6 * here);
}

/* A block that is away from the faces needs no bounds checks. */
__device__ float get(struct volume v, bool inner, int x, int y, int z)
{
    return inner ? v.a[(z * v.ny + y) * v.nx + x] : fetch(v, x, y, z);
}

__global__ void stencil3d_kernel(const float *a, float *out, int nx, int ny,
                                 int nz)
{
    __shared__ float tile[BY + 2][BX + 2];
    struct volume v = {a, nx, ny, nz};
    int x0 = blockIdx.x * BX, y0 = blockIdx.y * BY, z0 = blockIdx.z * DEPTH,
        tx = threadIdx.x + 1, ty = threadIdx.y + 1, x = x0 + tx - 1,
        y = y0 + ty - 1;
    bool inner = x0 > 0 && y0 > 0 && z0 > 0 && x0 + BX < ny && y0 + BY < ny &&
                 z0 + DEPTH < nz;
    int z = min(z0 + DEPTH, nz) - 1;
    float above = get(v, inner, x, y, z + 1), here = get(v, inner, x, y, z);
    for (; z >= z0; z--) {
        float below = get(v, inner, x, y, z - 1);
        tile[ty][tx] = here;
        if (ty <= 2)
            tile[ty == 1 ? 0 : BY + 1][tx] =
                get(v, inner, x, ty == 1 ? y0 - 1 : y0 + BY, z);
        if (tx <= 2)
            tile[ty][tx == 1 ? 0 : BX + 1] =
                get(v, inner, tx == 1 ? x0 - 1 : x0 + BX, y, z);
        __syncthreads();
        float around = (tile[ty][tx - 1] + tile[ty][tx + 1]) +
                       (tile[ty - 1][tx] + tile[ty + 1][tx]) + (above + below);
        if (x < nx && y < ny)
            out[(z * ny + y) * nx + x] = 0.25f * here + 0.125f * around;
        __syncthreads();
        above = here, here = below;
    }
}
