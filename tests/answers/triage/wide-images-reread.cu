/* fail: sectors read */
__global__ void triage_kernel(const float *a, float *out, int rows, int cols)
{
    int l = threadIdx.x % 32, w = threadIdx.x / 32, x = blockIdx.x * 32 + l,
        y = blockIdx.y * 32 + 4 * w, end = min(rows, (int)blockIdx.y * 32 + 32);
    float s = 0, up = 0;
    for (int k = 0; k < 5 && y + k < end; k++) {
        float v = x < cols ? a[(y + k) * cols + x] : 0,
              r = __shfl_down_sync(~0u, v, 1);
        if (cols >= 512 && l < 31 && x + 1 < cols)
            r = a[(y + k) * cols + x + 1];
        if (k < 4 && x + 1 < cols)
            s += (r - v) * (r - v);
        if (k)
            s += (v - up) * (v - up);
        up = v;
    }
    for (int d = 1; d < 32; d *= 2)
        s += __shfl_xor_sync(~0u, s, d);
    if (l == 0)
        atomicAdd(out + blockIdx.y * gridDim.x + blockIdx.x, s);
}
