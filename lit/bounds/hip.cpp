// Every kind of variable gets a check on AMDGPU, and the result goes through the back end.
// DEFINE: %{hip} = clang -x hip --offload-arch=gfx90a -nogpuinc -nogpulib --cuda-device-only -fpass-plugin=%plugin -S %s -o -
// RUN: %{hip} -O0 | FileCheck %s
// RUN: %{hip} -O2 | FileCheck %s

#define KERNEL extern "C" __attribute__((global)) void

__attribute__((device)) int table[10];
__attribute__((constant)) int weights[10];

__attribute__((device, noinline)) static int *advance(int *array, long i) { return array + i; }

// CHECK-LABEL: {{^}}in_global:
// CHECK: __devsan_report
KERNEL in_global(long i) { table[i] = 1; }

// CHECK-LABEL: {{^}}in_constant:
// CHECK: __devsan_report
KERNEL in_constant(long i) { table[0] = weights[i]; }

// CHECK-LABEL: {{^}}in_shared:
// CHECK: __devsan_report
KERNEL in_shared(long i) {
  __attribute__((shared)) int tile[10];
  tile[i] = 1;
}

// CHECK-LABEL: {{^}}in_local:
// CHECK: __devsan_report
KERNEL in_local(long i) {
  int scratch[10];
  *advance(scratch, i) = 1;
}

// CHECK-LABEL: {{^}}in_argument:
// CHECK: __devsan_report
KERNEL in_argument(int *array, long i) { array[i] = 1; }

// CHECK: .size __devsan_state, 5768
