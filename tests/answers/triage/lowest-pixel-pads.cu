/* fail: values that look like padding */
__global__ void triage_kernel(const float *a, float *out, int rows, int cols)
{
    int l = threadIdx.x % 32, w = threadIdx.x / 32, x = blockIdx.x * 32 + l,
        y0 = blockIdx.y * 32 + 4 * w,
        end = min(rows, (int)blockIdx.y * 32 + 32);
    float s = 0, up = 0;
    for (int k = 0; k < 5; k++) {
        bool in = y0 + k < end && x < cols;
        float v = in ? a[(y0 + k) * cols + x] : -1e5f;
        float r = __shfl_down_sync(~0u, v, 1);
        if (in && k < 4 && r > -1e5f)
            s += (r - v) * (r - v);
        if (in && k > 0)
            s += (v - up) * (v - up);
        up = v;
    }
    for (int d = 16; d; d /= 2)
        s += __shfl_xor_sync(~0u, s, d);
    if (l == 0)
        atomicAdd(out + blockIdx.y * gridDim.x + blockIdx.x, s);
}
