; The OpenMP host target: the support code is tied to no processor, and LLVM 21 reads it too.
; RUN: opt -load-pass-plugin %plugin -passes=device-bounds -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not=target-cpu --implicit-check-not=target-features < %t.ll
; RUN: %llvm21/llvm-as %S/../../pass/src/bounds/tables/support/generated/host.ll -o %t.21.bc
; RUN: llc %t.ll -filetype=null
; RUN: opt -mtriple=aarch64-linux-gnu -load-pass-plugin %plugin -passes=device-bounds %s | llc -filetype=null

; CHECK: @__devsan_state = protected externally_initialized global
; CHECK: define internal i32 @__devsan_report_any(ptr %{{.*}} #[[REPORT:[0-9]+]] {
; CHECK: @omp_get_team_num()
; CHECK: @omp_get_thread_num()
; CHECK: fence seq_cst
; CHECK-NEXT: store volatile i32 1,
; CHECK-NEXT: fence seq_cst
; CHECK: attributes #[[REPORT]] = { cold noinline nounwind "llvm.assume"="omp_no_openmp,ompx_spmd_amenable" }

target triple = "x86_64-pc-linux-gnu"

@table = global [4 x i32] zeroinitializer

define void @__omp_offloading_1_2_main_l3(ptr %any, i64 %i) {
  %at = getelementptr i32, ptr %any, i64 %i
  store i32 1, ptr %at
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"openmp-device", i32 51}
