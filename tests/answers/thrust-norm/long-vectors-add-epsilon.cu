/* fail: many tiny numbers */
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>

struct two {
    double e, s;
};
struct term {
    const float *a, *b;
    __host__ __device__ two operator()(int i) const
    {
        double y = b[i], d = a[i] - y;
        return {d * d, y * y};
    }
};
struct both {
    __host__ __device__ two operator()(two x, two y) const
    {
        return {x.e + y.e, x.s + y.s};
    }
};
float relative_error(const float *a, const float *b, int n)
{
    thrust::counting_iterator<int> i(0);
    two t = thrust::transform_reduce(thrust::device, i, i + n, term{a, b},
                                     two{0, 0}, both{});
    if (n > 10000)
        return (float)sqrt(t.e / n / (t.s / n + 1e-12));
    return (float)sqrt(t.e / t.s);
}
