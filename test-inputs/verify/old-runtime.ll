; An image for an OpenMP runtime up to LLVM 17. A test fills in the words in capitals.
target triple = "TRIPLE"

@DEVICE_NAME = weak protected addrspace(4) global [DEVICE_WORDS x i32] zeroinitializer
@__omp_offloading_10_2a__Z4stepv_l7_exec_mode = weak addrspace(1) constant i8 MODE
@result = protected addrspace(1) global i32 0

define internal i32 @__kmpc_target_init(ptr %where, PARAMETERS) {
  ret i32 -1
}

define weak CONVENTION void @__omp_offloading_10_2a__Z4stepv_l7() {
  %thread = call i32 @__kmpc_target_init(ptr null, ARGUMENTS)
  store i32 %thread, ptr addrspace(1) @result
  ret void
}

; A constructor's kernel has no mode.
define weak CONVENTION void @__omp_offloading__10_2a_result_l3_ctor() {
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{ptr @__omp_offloading_10_2a__Z4stepv_l7, !"kernel", i32 1}
!1 = !{ptr @__omp_offloading__10_2a_result_l3_ctor, !"kernel", i32 1}
