// A shared array that goes through an integer has no bounds, and the counts say so.
// RUN: %dpl exec --sanitize=bounds clang++ -O2 -w --cuda-path=%cuda --offload-arch=sm_90 -c %s -o %t.o
// RUN: %dpl inspect %t.o | FileCheck %s
// CHECK: unchecked: 2 through pointers without bounds

__global__ void rounded(int i, float *out) {
  __shared__ char room[256];
  float *items = (float *)(((unsigned long)room + 15) & ~15ul);
  items[i] = 1;
  __syncthreads();
  *out = items[threadIdx.x];
}
