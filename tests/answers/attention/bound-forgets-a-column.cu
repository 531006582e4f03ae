/* fail: is nan */
__global__ void attention_kernel(const float *q, const float *k, const float *v,
                                 float *out, int n, int causal)
{
    __shared__ float4 K[64], V[64];
    int t = threadIdx.x, r = blockIdx.x * 64 + t;
    float4 Q = ((const float4 *)q)[min(r, n - 1)], o = {0, 0, 0, 0};
    float m = -INFINITY, s = 0;
    for (int b = causal ? blockIdx.x * 64 : (n - 1) / 64 * 64; b >= 0;
         b -= 64) {
        if (b + t < n)
            K[t] = ((const float4 *)k)[b + t],
            V[t] = ((const float4 *)v)[b + t];
        __syncthreads();
        int e = min(64, (causal ? min(r + 1, n) : n) - b);
        for (int j = 0; j < e; j++) {
            float4 c = K[j], w = V[j];
            float x = (Q.x * c.x + Q.y * c.y + Q.z * c.z + Q.w * c.w) / 2;
            if (m == -INFINITY ||
                (x > m + 5 && fabsf(Q.x * c.x) + fabsf(Q.y * c.y) +
                                      fabsf(Q.z * c.z) + fabsf(m) >
                                  5)) {
                float f = expf(m - x);
                s *= f;
                o.x *= f;
                o.y *= f;
                o.z *= f;
                o.w *= f;
                m = x;
            }
            float p = expf(x - m);
            s += p;
            o.x += p * w.x;
            o.y += p * w.y;
            o.z += p * w.z;
            o.w += p * w.w;
        }
        __syncthreads();
    }
    if (r < n)
        ((float4 *)out)[r] = make_float4(o.x / s, o.y / s, o.z / s, o.w / s);
}
