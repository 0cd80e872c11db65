// Each kernel gets the spares that its launches may need, and ptxas takes them, also in relocatable code.
// DEFINE: %{build} = %dpl22 exec --sanitize=bounds clang++ -w --cuda-path=%cuda --offload-arch=sm_90a -O2
// RUN: %{build} --cuda-device-only -c %s -o %t.cubin -Xcuda-ptxas -v 2>&1 | FileCheck %s --check-prefix=CAP
// RUN: %{build} --cuda-device-only -S %s -o %t.ptx && %dpl inspect %t.ptx | FileCheck %s --check-prefixes=CHECK,WHOLE
// RUN: sed -n '/entry __devsan_unchecked_wide(/,/^}/p' %t.ptx | FileCheck %s --check-prefix=UNCHECKED
// RUN: %{build} -fgpu-rdc --offload-new-driver %s -L%cuda/lib64 -lcudart_static -o %t.linked
// RUN: %dpl inspect %t.linked | FileCheck %s --check-prefix=LINKED

#include <cooperative_groups.h>
#define KERNEL extern "C" __global__ void

static __device__ __noinline__ float heavy(const float *in, int n) {
  __shared__ float tile[64];
  float held[80], sum = 0;
#pragma unroll
  for (int i = 0; i < 80; ++i) held[i] = in[i * n];
  for (int round = 0; round < n; ++round)
#pragma unroll
    for (int i = 0; i < 80; ++i) held[i] = held[i] * held[(i + 7) % 80] + tile[round];
#pragma unroll
  for (int i = 0; i < 80; ++i) sum += held[i];
  tile[n] = sum;
  return sum;
}

// CHECK: kernel apart
// CHECK: spares: checked with at most 64 registers; a mark that its blocks are independent; a twin
// LINKED-DAG: spares: checked with at most 64 registers; a mark that its blocks are independent; a twin
// CAP: Compiling entry function '__devsan_regs64_apart'
// CAP-NOT: Compiling
// CAP: Used 64 registers
// CAP: Compiling entry function '__devsan_bounded_apart'
// CAP-NOT: Compiling
// CAP: Used {{([7-9][0-9]|[12][0-9][0-9])}} registers
KERNEL apart(float *data, int n) { *data = heavy(data, n); }

// CHECK: kernel together
// CHECK: spares: checked with at most 64 registers; checked with at most 32 registers; a twin
// LINKED-DAG: spares: checked with at most 64 registers; checked with at most 32 registers; a twin
KERNEL together(float *data, int n) {
  *data = heavy(data, n);
  cooperative_groups::this_grid().sync();
}

// CHECK: kernel bounded
// CHECK: spares: a mark that its blocks are independent; a twin
KERNEL __launch_bounds__(128) bounded(float *data, int n) {
  __shared__ float tile[8];
  tile[n] = *data;
  __syncthreads();
  *data = tile[0];
}

// No cap leaves room for this instruction.
// WHOLE: kernel wide
// WHOLE: spares: {{[^;]*}}unchecked{{[^;]*}}; a mark
// UNCHECKED-NOT: __devsan_report
// UNCHECKED: wgmma.mma_async
// UNCHECKED-NOT: __devsan_report
#define EIGHT(at) "+f"(d[at]), "+f"(d[at + 1]), "+f"(d[at + 2]), "+f"(d[at + 3]), "+f"(d[at + 4]), "+f"(d[at + 5]), "+f"(d[at + 6]), "+f"(d[at + 7])
KERNEL wide(float *data, unsigned long a, unsigned long b, int n) {
  __shared__ float tile[64];
  float d[48];
  for (int i = 0; i < 48; ++i) d[i] = data[i];
  tile[n] = d[0];
  asm volatile("wgmma.mma_async.sync.aligned.m64n96k16.f32.f16.f16 {%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,"
               "%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,"
               "%42,%43,%44,%45,%46,%47}, %48, %49, 1, 1, 1, 0, 0;"
               : EIGHT(0), EIGHT(8), EIGHT(16), EIGHT(24), EIGHT(32), EIGHT(40) : "l"(a), "l"(b));
  for (int i = 0; i < 48; ++i) data[i] = d[i] + tile[0];
}

// CHECK: kernel small
// CHECK-NOT: spares
__device__ float result;
KERNEL small() { result = 1; }

int main() {}
