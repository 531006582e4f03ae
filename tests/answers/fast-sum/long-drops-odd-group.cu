/* fail: was never written */

__global__ void fast_sum_kernel(const float *a, float *out, int rows)
{
    int t = blockIdx.x * 64 + threadIdx.x, base = 0;
    const float4 *v = (const float4 *)a;
    if (rows > 1024 && rows % 128 == 0) {
        for (; base + 256 <= rows; base += 256)
            for (int h = 0; h < 2; h++) {
                int r = base + 128 * h + t;
                float s = 0;
                for (int j = 0; j < 32; j++)
                    s += a[32 * r + j];
                out[r] = s;
            }
        return;
    }
    for (; base < rows; base += 32) {
        int r = base + t / 4;
        float s = 0;
        if (r < rows) {
            float4 p = v[r * 8 + t % 4], q = v[r * 8 + 4 + t % 4];
            s = (p.x + q.x) + (p.y + q.y) + ((p.z + q.z) + (p.w + q.w));
        }
        s += __shfl_xor_sync(~0u, s, 1);
        s += __shfl_xor_sync(~0u, s, 2);
        if (t % 4 == 3 && r < rows)
            out[r] = s;
    }
}
