// A kernel keeps its parameters. Its twin takes a word for the launch and three for each root, and the copy
// for proved launches keeps only the checks that depend on memory.
// RUN: clang++ -O2 -w --cuda-path=%cuda --offload-arch=sm_90 --cuda-device-only -fpass-plugin=%plugin \
// RUN:   -fno-discard-value-names -S -emit-llvm %s -o %t.ll
// DEFINE: %{name} =
// DEFINE: %{body} = sed -n '/^define.*@%{name}(/,/^}/p' %t.ll | FileCheck %s --check-prefix

struct View { int count; float *items; };

extern "C" __global__ void scale(View view, const float *factors) {
  __shared__ float tile[64];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = factors[threadIdx.x];
  __syncthreads();
  if (i < view.count) view.items[i] *= tile[63 - threadIdx.x];
}

// REDEFINE: %{name} = scale
// RUN: %{body} OWN
// OWN: @scale({{[^,]*}} %view, {{[^,]*}} %factors)
// OWN: @__devsan_marks

// REDEFINE: %{name} = __devsan_bounded_scale
// RUN: %{body} TWIN --implicit-check-not=__devsan_search
// TWIN: %factors{{(, i64 %[0-9]+){7}\)}}
// TWIN: @__devsan_report

// REDEFINE: %{name} = __devsan_proved_scale
// RUN: %{body} PROVED --implicit-check-not=__devsan_report
// PROVED: %factors{{(, i64 %[0-9]+){7}\)}}
// PROVED: store float

extern "C" __global__ void gather(float *out, const float *in, const int *at) { out[threadIdx.x] = in[at[threadIdx.x]]; }

// REDEFINE: %{name} = __devsan_proved_gather
// RUN: %{body} PART --implicit-check-not=__devsan_report
// PART: call {{.*}} @__devsan_report
