#include "linked.cuh"

__device__ int counter;
__constant__ int weights[2] = {5, 6};
__device__ int (*chosen)(int) = add_own;
static __device__ int private_value = 100;

__device__ int add_own(int value)
{
    return value + private_value;
}

__device__ char first_letter(void)
{
    return "second"[threadIdx.x];
}

__global__ void in_the_other_file(int *out)
{
    *out = through_shared<2>(counter);
}
