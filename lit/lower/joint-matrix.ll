; RUN: %dpl -device-globals -ir-output-only -S -o - %s | FileCheck %s --implicit-check-not=joint_matrix_layout_to_spv
target triple = "spir64-unknown-unknown"
%Wrapper = type { target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) }
declare spir_func ptr @_Z19__spirv_AccessChainPf(ptr, i64)
declare spir_func void @__use(i32)
define spir_func i32 @joint_matrix_layout_to_spv(i32 %layout) { ret i32 %layout }

; CHECK:      define spir_kernel void @k(
; CHECK-NEXT: %{{.*}} = alloca target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)
; CHECK-NEXT: %element = call spir_func ptr @_Z19__spirv_AccessChainPf(
; CHECK-NEXT: store float 1.000000e+00, ptr %element
; CHECK-NEXT: call spir_func void @__use(i32 2)
; CHECK-NEXT: ret void
define spir_kernel void @k() {
  %matrix = alloca %Wrapper
  %slot = alloca i32
  %generic = addrspacecast ptr %slot to ptr addrspace(4)
  %unused = call spir_func ptr @_Z19__spirv_AccessChainPf(ptr %matrix, i64 0)
  %element = call spir_func ptr @_Z19__spirv_AccessChainPf(ptr %matrix, i64 1)
  %same = getelementptr { float }, ptr %element, i64 0, i32 0
  store float 1.0, ptr %same
  store i32 2, ptr addrspace(4) %generic
  %layout = load i32, ptr addrspace(4) %generic
  %converted = call spir_func i32 @joint_matrix_layout_to_spv(i32 %layout)
  call spir_func void @__use(i32 %converted)
  ret void
}
