// A struct that is passed by value is a variable like any other.
// DEFINE: %{build} = %dpl22 exec --sanitize=bounds clang++ -w --cuda-path=%cuda --offload-arch=sm_90 \
// DEFINE:   -nocudainc -nocudalib --cuda-device-only -S %s -o %t.ptx
// RUN: %{build} -O2 && %cuda/bin/ptxas -arch=sm_90 %t.ptx -o %t.cubin && %dpl inspect %t.ptx | FileCheck %s
// RUN: %{build} -O0 -g && %dpl inspect %t.ptx | FileCheck %s

struct Row { int cells[4]; float *out; };

// CHECK: kernel {{.*}}members
// CHECK-NEXT: 1 checked, 0 ignored, 0 unchecked
__attribute__((global)) void members(Row row) { row.out[0] = row.cells[3]; }

// CHECK: kernel {{.*}}indexed
// CHECK-NEXT: 2 checked, 0 ignored, 0 unchecked
__attribute__((global)) void indexed(Row row, int i) { row.out[0] = row.cells[i]; }
