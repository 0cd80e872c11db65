// A PyTorch extension that needs none of its headers.
__global__ void count_up(float *p) { p[threadIdx.x] = threadIdx.x; }

extern "C" void launch(float *p, int count) { count_up<<<1, count>>>(p); }
