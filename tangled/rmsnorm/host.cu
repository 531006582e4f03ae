/* Warp and Weave: tangled from book/30-pytorch.nw. */
#include "../common/arrays.h"

/* Which input is aligned to only 4 bytes, or to only 8, or whether x's two rows
   are allocated apart. */
enum { PLAIN, ODD_X, PAIRED_X, ODD_WEIGHT, PAIRED_WEIGHT, ODD_DY, PAIRED_DY };
enum { APART = PAIRED_DY + 1, PLACINGS };

/* A view can begin at any element of its storage. */
static float *view_of(const float *a, size_t n, int skip, float **storage)
{
    *storage = device_blank(skip + n);
    float *view = *storage + skip;
    CHECK(cudaMemcpy(view, a, n * sizeof *a, cudaMemcpyHostToDevice));
    return view;
}

static int skip_for(int placing, int odd, int paired)
{
    return placing == odd ? 1 : placing == paired ? 2 : 0;
}

__global__ void rmsnorm_kernel(const float *x, const float *weight, float *y,
                               float *rstd, int cols, size_t stride, float eps);

extern "C" void rmsnorm_gpu(const float *x, const float *weight, float *y,
                            float *rstd, int rows, int cols, size_t stride,
                            float eps, int placing)
{
    /* Copy x and weight to the device */
    float *storages[4] = {};
    size_t length = placing == APART ? cols : (rows - 1) * stride + cols;
    int x_skip = skip_for(placing, ODD_X, PAIRED_X);
    int weight_skip = skip_for(placing, ODD_WEIGHT, PAIRED_WEIGHT);
    float *d_x = view_of(x, length, x_skip, storages);
    float *d_weight = view_of(weight, cols, weight_skip, storages + 1);
    if (placing == APART) {
        /* gpusim leaves gigabytes between allocations, at no cost in memory. */
        float *d_second = view_of(x + stride, cols, 0, storages + 2);
        stride = ((size_t)d_second - (size_t)d_x) / sizeof(float);
    }
    float *d_y = device_blank(rows * cols), *d_rstd = device_blank(rows);
    rmsnorm_kernel<<<rows, 256>>>(d_x, d_weight, d_y, d_rstd, cols, stride,
                                  eps);
    CHECK(cudaGetLastError());
    to_host(y, d_y, rows * cols);
    to_host(rstd, d_rstd, rows);
    CHECK(cudaFree(d_y));
    CHECK(cudaFree(d_rstd));
    /* Free the storages */
    for (float *storage : storages)
        if (storage)
            CHECK(cudaFree(storage));
}
