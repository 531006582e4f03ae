/* fail: values that look like padding */
__device__ float cell(const float *p, int r, int c)
{
    if (r < 0 || r > 7 || c < 0 || c > 7)
        return 0;
    return p[r * 8 + c] == -1 ? 0 : p[r * 8 + c];
}

__global__ void heat_kernel(const float *a, float *out, int rows, int cols,
                            int steps)
{
    __shared__ float p[2][64];
    int t = threadIdx.x, r = t / 8, c = t % 8;
    bool in = r < rows && c < cols;
    float v = in ? a[r * cols + c] : -1;
    for (int s = 0; s < steps; s++) {
        float *q = p[s & 1];
        q[t] = v;
        __syncthreads();
        if (v != -1)
            v += .125f * (cell(q, r - 1, c) + cell(q, r + 1, c) +
                          cell(q, r, c - 1) + cell(q, r, c + 1) - 4 * v);
    }
    if (in)
        out[r * cols + c] = v;
}
