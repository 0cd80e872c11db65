; One unit was padded by the compiler and another was not. The kernel table is rewritten too.
; RUN: rm -rf %t && mkdir %t
; RUN: %dpl --sanitize=redzones -device-globals -properties -S -o %t/t.table %s 2>&1 | count 0
; RUN: FileCheck %s < %t/t_0.ll
; RUN: FileCheck %s --check-prefix=PROP < %t/t_0.prop
target datalayout = "e-i64:64-G1"
target triple = "spir64-unknown-unknown"

@__AsanKernelMetadata = appending dso_local local_unnamed_addr addrspace(1) global [2 x { i64, i64 }] zeroinitializer #1
; CHECK: %0 = type { [2 x { i64, i64 }] }
; CHECK: @done = addrspace(1) global { i32, [28 x i8] } zeroinitializer, align 32
@done = addrspace(1) global { i32, [28 x i8] } zeroinitializer, align 32 #0
; CHECK: @todo = addrspace(1) global { i32, [28 x i8] } zeroinitializer, align 32
@todo = addrspace(1) global i32 0 #0
; CHECK: @__AsanDeviceGlobalMetadata = appending addrspace(1) global [2 x { i64, i64, i64 }] {{.*}}@done{{.*}}@todo
@__AsanDeviceGlobalMetadata = appending addrspace(1) global [1 x { i64, i64, i64 }] [{ i64, i64, i64 } { i64 4, i64 32, i64 ptrtoint (ptr addrspace(1) @done to i64) }]
; CHECK: @__AsanKernelMetadata = dso_local local_unnamed_addr addrspace(1) global %0 zeroinitializer, !spirv.Decorations
; CHECK: "sycl-device-global-size"="32"
; CHECK: !{i32 6147, i32 0, !"_Z20__SanitizerKernelMetadata"}

; PROP: sanUsed=2|gAAAAAAAAAQYzFmb
; PROP: table=2|ABAAAAAAAAAIAAAABAAAAA
attributes #0 = { "sycl-device-global-size"="4" "sycl-device-image-scope" "sycl-unique-id"="g" }
attributes #1 = { "sycl-device-global-size"="16" "sycl-device-image-scope" "sycl-unique-id"="table" }
