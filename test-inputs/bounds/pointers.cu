// Cases that need a real GPU. Usage: pointers CASE INDEX
// Every array has 61 ints. The program prints "done" if it gets to its end.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>

constexpr int N = 61;

__device__ int first[N], second[N];
__constant__ int weights[N];
__device__ int *kept;

__device__ __noinline__ void put(int *array, long i) { array[i] = 1; }

extern "C" {
__global__ void through_argument(int *array, long i) { array[i] = 1; }
__global__ void read_argument(const int *array, long i, int *out) { *out = array[i]; }
__global__ void keep(long shift) { kept = first + shift; }
__global__ void through_memory(long i) { kept[i] = 1; }
__global__ void sweep(int *array, long last) {
  for (long i = threadIdx.x; i <= last; i += blockDim.x) array[i] += 1;
}
__global__ void shared_call(long i, int *out) {
  __shared__ int tile[N];
  put(tile, i);
  __syncthreads();
  *out = tile[5];
}
__global__ void local_call(long i, int *out) {
  int scratch[N] = {};
  put(scratch, i);
  *out = scratch[5];
}
__global__ void crowd(long i) { atomicAdd(&second[i], 1); }
__global__ void then_fault(long i, int *nowhere) {
  second[i] = 1;
  if (i >= N) *nowhere = 1;
}
}

template <class T> int *address(T &symbol) {
  void *pointer = nullptr;
  cudaGetSymbolAddress(&pointer, symbol);
  return static_cast<int *>(pointer);
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  auto is = [&](const char *name) { return !strcmp(argv[1], name); };
  long i = atol(argv[2]);
  int *out;
  if (cudaMalloc(&out, N * sizeof(int))) return 3;

  size_t size = 0;
  if (cudaGetSymbolSize(&size, first) || size != sizeof first) return 4;

  if (is("argument")) through_argument<<<1, 1>>>(address(first), i);
  else if (is("end")) through_argument<<<1, 1>>>(address(first) + N, i - N);
  else if (is("one-based")) through_argument<<<1, 1>>>(address(first) - 1, i + 1);
  else if (is("heap-one-based")) through_argument<<<1, 1>>>(out - 1, i + 1);
  else if (is("other")) through_argument<<<1, 1>>>(address(first), address(second) - address(first) + i);
  else if (is("constant")) read_argument<<<1, 1>>>(address(weights), i, out);
  else if (is("memory")) keep<<<1, 1>>>(0), through_memory<<<1, 1>>>(i);
  else if (is("sweep")) sweep<<<1, 32>>>(address(first), i);
  else if (is("shared-call")) shared_call<<<1, 1>>>(i, out);
  else if (is("local-call")) local_call<<<1, 1>>>(i, out);
  else if (is("crowd")) crowd<<<1024, 1024>>>(i);
  else if (is("fault")) then_fault<<<1, 1>>>(i, nullptr);
  else return 2;
  if (cudaGetLastError() || cudaDeviceSynchronize()) return 3;
  puts("done");
}
