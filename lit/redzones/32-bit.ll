; The tables' integers are as wide as a pointer.
; RUN: %dpl --sanitize=redzones -ir-output-only -S -o - %s | FileCheck %s
target datalayout = "e-p:32:32-i64:64"
target triple = "spir-unknown-unknown"

@g = addrspace(1) global [17 x i8] zeroinitializer "sycl-device-global-size"="17" "sycl-device-image-scope" "sycl-unique-id"="g"

; CHECK: @__AsanDeviceGlobalCount = local_unnamed_addr addrspace(1) global i32 1
; CHECK: [1 x { i32, i32, i32 }] [{ i32, i32, i32 } { i32 17, i32 64, i32 ptrtoint (ptr addrspace(1) @g to i32) }]
