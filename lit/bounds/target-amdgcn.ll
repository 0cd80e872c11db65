; AMD GPUs: the tables and the record, under both LLVMs and through the back end.
; RUN: opt -load-pass-plugin %plugin -passes=device-bounds -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %dpl21 --sanitize=bounds -ir-output-only -split=auto -S %s -o %t.21.ll
; RUN: FileCheck %s < %t.21.ll
; RUN: llc -mcpu=gfx90a %t.ll -filetype=null

; CHECK: @__devsan_state = protected addrspace(1) externally_initialized global
; CHECK: define internal i32 @__devsan_report_any(ptr addrspace(5)
; CHECK: @llvm.amdgcn.workgroup.id.x()
; CHECK: @llvm.amdgcn.workitem.id.z()
; CHECK: fence seq_cst
; CHECK-NEXT: store volatile i32 1,
; CHECK-NEXT: fence seq_cst

target datalayout = "p5:32:32-A5-G1"
target triple = "amdgcn-amd-amdhsa"

@table = addrspace(1) global [4 x i32] zeroinitializer

define amdgpu_kernel void @kernel(ptr addrspace(1) %any, i64 %i) {
  %at = getelementptr i32, ptr addrspace(1) %any, i64 %i
  store i32 1, ptr addrspace(1) %at
  ret void
}
