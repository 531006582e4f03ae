/* fail: rows = 7, cols = 3 */
__global__ void heat_kernel(const float *a, float *out, int rows, int cols,
                            int steps)
{
    __shared__ float p[2][64];
    int t = threadIdx.x, r = t / cols, c = t % cols;
    bool in = r < rows;
    if (steps == 0) {
        int y = t / rows, x = t % rows;
        if (y < cols && x < rows && x < cols)
            out[x * cols + y] = a[x * cols + y];
        return;
    }
    float v = in ? a[t] : 0;
    for (int s = 0; s < steps; s++) {
        float *q = p[s & 1];
        q[t] = v;
        __syncthreads();
        if (in)
            v = .5f * v +
                .125f *
                    ((c ? q[t - 1] : 0) + (c + 1 < cols ? q[t + 1] : 0) +
                     (r ? q[t - cols] : 0) + (r + 1 < rows ? q[t + cols] : 0));
    }
    if (in)
        out[t] = v;
}
