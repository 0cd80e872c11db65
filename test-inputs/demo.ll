; Two kernels, each with an image-scope device global of its own, as icpx hands them to the
; post-link step when it has added its address checks but no padding.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spir64-unknown-unknown"

@letters = internal addrspace(1) global [5 x i8] c"hello", align 1 #0
@weights = internal addrspace(1) global [64 x float] zeroinitializer, align 4 #1

declare spir_func void @__asan_store1_as1(i64)
declare spir_func void @__asan_store4_as1(i64)

define weak_odr spir_kernel void @set_letter(i64 %index) #2 {
  %letter = getelementptr i8, ptr addrspace(1) @letters, i64 %index
  %address = ptrtoint ptr addrspace(1) %letter to i64
  call spir_func void @__asan_store1_as1(i64 %address)
  store i8 33, ptr addrspace(1) %letter, align 1
  ret void
}

define weak_odr spir_kernel void @set_weight(i64 %index) #2 {
  %weight = getelementptr float, ptr addrspace(1) @weights, i64 %index
  %address = ptrtoint ptr addrspace(1) %weight to i64
  call spir_func void @__asan_store4_as1(i64 %address)
  store float 1.0, ptr addrspace(1) %weight, align 4
  ret void
}

attributes #0 = { "sycl-device-global-size"="5" "sycl-device-image-scope" "sycl-unique-id"="letters" }
attributes #1 = { "sycl-device-global-size"="256" "sycl-device-image-scope" "sycl-unique-id"="weights" }
attributes #2 = { "sycl-module-id"="demo.cpp" "sycl-optlevel"="2" }
