/* fail: a second call */
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>
struct terms {
    const float *a, *b;
    __host__ __device__ float2 operator()(int i) const
    {
        float x = a[i], y = b[i];
        return {(x - y) * (x - y), y * y};
    }
};
struct add {
    __host__ __device__ float2 operator()(float2 p, float2 q) const
    {
        return {p.x + q.x, p.y + q.y};
    }
};

float relative_error(const float *a, const float *b, int n)
{
    thrust::counting_iterator<int> i(0);
    static const float2 s = thrust::transform_reduce(
        thrust::device, i, i + n, terms{a, b}, float2{0, 0}, add{});
    return sqrtf(s.x / s.y);
}
