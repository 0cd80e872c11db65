; SPIR: the tables have names of the image's own, and the barriers name global memory (0x200).
; RUN: opt -load-pass-plugin %plugin -passes=device-bounds -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %dpl21 --sanitize=bounds -ir-output-only -split=auto -S %s -o %t.21.ll
; RUN: FileCheck %s < %t.21.ll

; CHECK: @__devsan_state_[[OWN:[0-9a-f]+]] = addrspace(1) externally_initialized global
; CHECK: @__devsan_pieces_[[OWN]] = addrspace(1) externally_initialized global
; CHECK-NOT: @llvm.used
; CHECK: define internal spir_func i32 @__devsan_report_{{any|granted}}(ptr %
; CHECK: @__spirv_BuiltInWorkgroupId
; CHECK: @__spirv_BuiltInLocalInvocationId
; CHECK: call spir_func void @_Z21__spirv_MemoryBarrierii(i32 0, i32 528)
; CHECK-NEXT: store volatile i32 1,
; CHECK-NEXT: call spir_func void @_Z21__spirv_MemoryBarrierii(i32 0, i32 528)

target triple = "spir64-unknown-unknown"

@table = addrspace(1) global [4 x i32] zeroinitializer

define spir_kernel void @kernel(ptr addrspace(1) %any, i64 %i) "sycl-module-id"="a.cpp" {
  %at = getelementptr i32, ptr addrspace(1) %any, i64 %i
  store i32 1, ptr addrspace(1) %at
  ret void
}
