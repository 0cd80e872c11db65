; One image with every property set that needs no lowering.
target datalayout = "e-i64:64"
target triple = "spir64-unknown-unknown"

@counter = addrspace(1) global i64 0 "sycl-device-global-size"="8" "sycl-device-image-scope" "sycl-unique-id"="counter_id"
@pipe = addrspace(1) global i8 0 "sycl-host-pipe" "sycl-host-pipe-size"="4" "sycl-unique-id"="pipe_id"
@__TsanKernelMetadata = appending addrspace(1) global [1 x { i64, i64 }] zeroinitializer "sycl-unique-id"="table_id"

declare spir_func void @__devicelib_assert_fail()
declare spir_func void @__devicelib_sinf()
declare spir_func void @__devicelib_ConvertFToBF16INTEL()

define spir_func void @exported() "sycl-module-id"="a.cpp" {
  call spir_func void @__devicelib_assert_fail()
  call spir_func void @__devicelib_sinf()
  call spir_func void @__devicelib_ConvertFToBF16INTEL()
  ret void
}

define spir_kernel void @kernel(i32 %a, ptr addrspace(3) "sycl-implicit-local-arg" %b) #0
    !sycl_used_aspects !{!{!"fp64", i32 6}, i32 -1} !sycl_fixed_targets !{i32 2}
    !reqd_work_group_size !{i32 8, i32 4, i32 1} !work_group_num_dim !{i32 2}
    !intel_reqd_sub_group_size !{i32 16} !max_work_group_size !{i32 64, i32 1, i32 1}
    !max_linear_work_group_size !{i64 64} !sycl_joint_matrix !{!"shape"} !sycl_joint_matrix_mad !{!"mad"}
    !sycl_kernel_omit_args !{i1 true, i1 false, i1 true} {
  call spir_func void @exported()
  ret void
}

attributes #0 = { "sycl-module-id"="a.cpp" "sycl-optlevel"="2" "sycl-grf-size"="256" "sycl-work-group-static" "calls-indirectly"="set" }

!sycl_registered_kernels = !{!0}
!0 = !{!{!"source name", !"kernel"}, !{!"gone", !"no_such_kernel"}}
