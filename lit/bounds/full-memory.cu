// Checks take no constant or shared memory, so a kernel that fills both still builds.
// RUN: %dpl22 exec --sanitize=bounds clang++ -O2 -w --cuda-path=%cuda --offload-arch=sm_90 \
// RUN:   -Xcuda-ptxas -v -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %dpl22 exec --sanitize=bounds clang++ -O0 -w --cuda-path=%cuda --offload-arch=sm_90 \
// RUN:   -Xcuda-ptxas -v -c %s -o %t.o 2>&1 | FileCheck %s

// CHECK-DAG: 49152 bytes smem
// CHECK-DAG: __devsan_report

__constant__ int weights[16384];

__global__ void full(int i, int *out) {
  __shared__ int tile[12288];
  tile[i] = weights[i];
  __syncthreads();
  *out = tile[i + 1];
}
