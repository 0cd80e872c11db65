// Two units, to be built with -fgpu-rdc and -fvisibility=hidden. The host reaches each kernel and variable by its name.
// With an argument, a kernel writes past its block.
#include <cstdio>

template <class T> __global__ void fill(T *p, T value) { p[threadIdx.x] = value; }
void scale_elsewhere(int *p);
extern __device__ int factor;

#if UNIT == 1
__device__ int factor;
__global__ void scale(int *p) { p[threadIdx.x] *= factor; }
void scale_elsewhere(int *p) { scale<<<1, 4>>>(p); }
void fill_elsewhere(int *p) { fill<<<1, 4>>>(p, 0); }
#else
__constant__ int step;
__device__ int total;
static __global__ void add(int *p) { atomicAdd(&total, p[threadIdx.x] + step + factor); }

int main(int count, char **) {
  int *p, three = 3, one = 1, sum = 0;
  cudaMalloc(&p, 4 * sizeof(int));
  cudaMemcpyToSymbol(factor, &three, sizeof three);
  cudaMemcpyToSymbol(step, &one, sizeof one);
  fill<<<1, 3 + count>>>(p, 2);
  scale_elsewhere(p);
  add<<<1, 4>>>(p);
  cudaMemcpyFromSymbol(&sum, total, sizeof sum);
  std::puts(sum == 40 && cudaGetLastError() == cudaSuccess ? "ok" : "wrong");
}
#endif
