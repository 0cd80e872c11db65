; A SYCL module with an image-scope global, for the post-link step to pad.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spir64-unknown-unknown"

@_ZN4grid5cellsE = addrspace(1) global [5 x i8] zeroinitializer #0

define spir_kernel void @_ZTS4Fill() #1 !reqd_work_group_size !0 {
  store i8 1, ptr addrspace(1) @_ZN4grid5cellsE
  ret void
}

attributes #0 = { "sycl-device-global-size"="5" "sycl-device-image-scope" "sycl-unique-id"="cells" }
attributes #1 = { "sycl-module-id"="padded.cpp" }

!0 = !{i32 8, i32 4, i32 1}
