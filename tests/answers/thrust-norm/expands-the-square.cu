/* fail: one rounding error in all */
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>

struct sums {
    double aa, ab, bb;
};

struct terms {
    const float *a, *b;
    __host__ __device__ sums operator()(int i) const
    {
        double x = a[i], y = b[i];
        return {x * x, x * y, y * y};
    }
};

struct add {
    __host__ __device__ sums operator()(sums x, sums y) const
    {
        return {x.aa + y.aa, x.ab + y.ab, x.bb + y.bb};
    }
};

float relative_error(const float *d_a, const float *d_b, int n)
{
    thrust::counting_iterator<int> first(0);
    sums s = thrust::transform_reduce(thrust::device, first, first + n,
                                      terms{d_a, d_b}, sums{0, 0, 0}, add{});
    return (float)sqrt(fmax(s.aa - 2 * s.ab + s.bb, 0.0) / s.bb);
}
