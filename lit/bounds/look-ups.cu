// A kernel that runs in place of its twin looks its arguments up only if the author declared a variable.
// DEFINE: %{add} = clang++ -O3 -w --cuda-path=%cuda --offload-arch=sm_90 --cuda-device-only -fpass-plugin=%plugin -S %s -o -
// RUN: %{add} | sed -n '/entry add(/,/^}/p' > %t.alone
// RUN: %{add} -DINCIDENTAL | sed -n '/entry add(/,/^}/p' | FileCheck %s --check-prefix=NONE
// RUN: FileCheck %s --check-prefix=NONE < %t.alone
// RUN: %{add} -DINCIDENTAL -DDECLARED | sed -n '/entry add(/,/^}/p' | FileCheck %s

// NONE: __devsan_marks
// NONE-NOT: __devsan_report
// NONE: st.global
// NONE-NOT: __devsan_report
// CHECK: __devsan_report

#include <cassert>
#include <cstdio>

extern "C" __global__ void add(const double *a, const double *b, double *c, size_t n) {
#pragma unroll 4
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) c[i] = a[i] + b[i];
}

#ifdef INCIDENTAL
struct Tag {};
__device__ Tag tag;
template <class T> struct HostOnly { virtual void run() {} };
template struct HostOnly<int>;
__global__ void other(int n, const void **out) {
  assert(n > 0);
  printf("%s\n", n > 1 ? "many" : "one");
  *out = &tag;
}
#endif

#ifdef DECLARED
__device__ double table[8];
#endif
