/* fail: b nearly all zeros */
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>

struct terms {
    const float *a, *b;
    __host__ __device__ double2 operator()(int i) const
    {
        double y = b[i], d = a[i] - y;
        return {d * d, y * y};
    }
};

struct add {
    __host__ __device__ double2 operator()(double2 p, double2 q) const
    {
        return {p.x + q.x, p.y + q.y};
    }
};

float relative_error(const float *d_a, const float *d_b, int n)
{
    thrust::counting_iterator<int> i(0);
    double2 s = thrust::transform_reduce(thrust::device, i, i + n,
                                         terms{d_a, d_b}, double2{0, 0}, add{});
    /* Guard against dividing by next to nothing. */
    return sqrt(s.x / fmax(s.y, 1e-18 * s.x));
}
