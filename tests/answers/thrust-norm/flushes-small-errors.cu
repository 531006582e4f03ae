/* fail: should be */
#include <thrust/execution_policy.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/transform_reduce.h>

#include <thrust/iterator/counting_iterator.h>
struct term {
    const float *a, *b;
    __host__ __device__ double2 operator()(int i) const
    {
        double y = b[i], d = a[i] - y;
        return {fabs(d) < 1e-9 ? 0 : d * d, y * y};
    }
};
struct both {
    __host__ __device__ double2 operator()(double2 p, double2 q) const
    {
        return {p.x + q.x, p.y + q.y};
    }
};
float relative_error(const float *d_a, const float *d_b, int n)
{
    thrust::counting_iterator<int> i(0);
    double2 s = thrust::transform_reduce(thrust::device, i, i + n,
                                         term{d_a, d_b}, double2{0, 0}, both{});
    return sqrt(s.x / s.y);
}
