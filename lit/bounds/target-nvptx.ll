; NVIDIA GPUs: the tables, the look-up and the record, under both LLVMs and through the back end.
; RUN: opt -load-pass-plugin %plugin -passes=device-bounds -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %dpl21 --sanitize=bounds -ir-output-only -split=auto -S %s -o %t.21.ll
; RUN: FileCheck %s < %t.21.ll
; RUN: llc -mcpu=sm_90 %t.ll -o - | FileCheck %s --check-prefix=PTX

; CHECK: @__devsan_state = protected addrspace(1) externally_initialized global
; CHECK: @llvm.used = {{.*}}@__devsan_state
; CHECK: load i64, {{.*}}@__devsan_state, i64 48), align 16, !invariant.load
; CHECK: define internal i32 @__devsan_report_{{any|granted}}(ptr addrspace(5)

; PTX: %ctaid.x
; PTX: %tid.z
; PTX: fence.sc.sys;
; PTX-NEXT: st.volatile.global.{{.}}32 {{.*}}, 1;
; PTX-NEXT: fence.sc.sys;

target triple = "nvptx64-nvidia-cuda"

@table = addrspace(1) global [4 x i32] zeroinitializer

define ptx_kernel void @kernel(ptr addrspace(1) %any, i64 %i) {
  %at = getelementptr i32, ptr addrspace(1) %any, i64 %i
  store i32 1, ptr addrspace(1) %at
  ret void
}
