; RUN: %dpl -spec-const=native -ir-output-only -S -o - %s | FileCheck %s
; RUN: %dpl -spec-const=emulation -ir-output-only -S -o - %s | FileCheck %s --check-prefix=KEPT
; CHECK:      %[[N:.*]] = call spir_func i64 @_Z20__spirv_SpecConstantix(i32 0, i64 10)
; CHECK-NEXT: alloca float, i64 %[[N]], align 16
; KEPT: call ptr @llvm.sycl.alloca
target triple = "spir64-unknown-unknown"
@name = private constant [2 x i8] c"n\00"
@length = internal constant { i64 } { i64 10 }
declare ptr @llvm.sycl.alloca.p0.f32(ptr, ptr, ptr, float, i64)
define spir_kernel void @k() {
  %array = call ptr @llvm.sycl.alloca.p0.f32(ptr @name, ptr @length, ptr null, float 0.0, i64 16)
  store float 1.0, ptr %array
  ret void
}
