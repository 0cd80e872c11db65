// The state follows the tables that it names. The back end would put them in an order that varies between runs.
// RUN: clang++ -O2 -w --cuda-path=%cuda --offload-arch=sm_90 --cuda-device-only -fpass-plugin=%plugin -emit-llvm -S %s -o - | FileCheck %s
// CHECK-DAG: @__devsan_marks =
// CHECK-DAG: @__devsan_pieces =
// CHECK: @__devsan_state =

__device__ int table[4];
__global__ void poke(int **p, int i) { (*p)[i] = table[i]; }
