/* Built with -rdc, together with linked_part.cu. */
#include "cases.cuh"
#include "linked.cuh"

static __device__ int private_value = 1;

__global__ void use_the_other_file(int *out)
{
    out[0] = add_own(counter) + private_value;
    out[1] = weights[1];
    out[2] = chosen(5);
    out[3] = first_letter() + "first"[threadIdx.x];
    out[4] = through_shared<2>(4);
}

CASE(files_share_what_is_extern_and_keep_what_is_static)
{
    int *out = unset<int>(5), value = 20;
    OK(cudaMemcpyToSymbol(counter, &value, sizeof value));
    use_the_other_file<<<1, 1>>>(out);
    EXPECT(fetch(out) == 121 && fetch(out + 1) == 6 && fetch(out + 2) == 105);
    EXPECT(fetch(out + 3) == 's' + 'f' && fetch(out + 4) == 8);
    in_the_other_file<<<1, 1>>>(out);
    EXPECT(fetch(out) == 40);
}
