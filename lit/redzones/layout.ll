; Only image-scope device globals are padded, and everything else about them carries over.
; RUN: %dpl --sanitize=redzones -ir-output-only -S -o %t.ll %s 2>&1 | FileCheck %s --check-prefix=WARN
; RUN: FileCheck %s < %t.ll
; A second run finds nothing to do.
; RUN: %dpl --sanitize=redzones -ir-output-only -S -o - %t.ll | FileCheck %s

; WARN: warning: {{.*}}layout.ll: nothing in this code checks the redzones

target datalayout = "e-i64:64-G1"
target triple = "spir64-unknown-unknown"

$grouped = comdat any

; CHECK: @five = addrspace(1) global { [5 x i8], [27 x i8] } { [5 x i8] c"hello", [27 x i8] zeroinitializer }, align 32, !spirv.Decorations ![[#]] #[[#FIVE:]]
@five = addrspace(1) global [5 x i8] c"hello", align 1, !spirv.Decorations !0 #0
; CHECK-NEXT: @empty = addrspace(1) global { [0 x i8], [32 x i8] } zeroinitializer, align 32
@empty = addrspace(1) global [0 x i8] zeroinitializer #0
; CHECK-NEXT: @aligned = addrspace(1) global { [33 x i8], [63 x i8] } zeroinitializer, align 256
@aligned = addrspace(1) global [33 x i8] zeroinitializer, align 256 #0
; CHECK-NEXT: @wide = addrspace(1) global { <16 x i64>, [32 x i8] } zeroinitializer, align 128
@wide = addrspace(1) global <16 x i64> zeroinitializer #0
; CHECK-NEXT: @grouped = weak_odr hidden addrspace(1) constant { i32, [28 x i8] } { i32 7, [28 x i8] zeroinitializer }, section "s", comdat, align 32
@grouped = weak_odr hidden addrspace(1) constant i32 7, section "s", comdat #0
; CHECK-NEXT: @huge = addrspace(1) global { [4194304 x i8], [262144 x i8] } zeroinitializer, align 32
@huge = addrspace(1) global [4194304 x i8] zeroinitializer #0
; CHECK-NEXT: @self = addrspace(1) global { ptr addrspace(1), [24 x i8] } { ptr addrspace(1) @self,
@self = addrspace(1) global ptr addrspace(1) @self #0
; CHECK-NEXT: @behind_pointer = addrspace(1) global ptr addrspace(1) null #
@behind_pointer = addrspace(1) global ptr addrspace(1) null #1
; CHECK-NEXT: @plain = addrspace(1) global i32 0{{$}}
@plain = addrspace(1) global i32 0
; CHECK-NEXT: @__AsanOwn = addrspace(1) global i32 0 #
@__AsanOwn = addrspace(1) global i32 0 #0

; CHECK-NEXT: @__AsanDeviceGlobalCount = local_unnamed_addr addrspace(1) global i64 7{{$}}
; CHECK-NEXT: @__AsanDeviceGlobalMetadata = local_unnamed_addr addrspace(1) global [7 x { i64, i64, i64 }]
; CHECK-SAME: { i64 5, i64 32, i64 ptrtoint (ptr addrspace(1) @five to i64) }
; CHECK-SAME: { i64 0, i64 32, i64 ptrtoint (ptr addrspace(1) @empty to i64) }
; CHECK-SAME: { i64 33, i64 96, i64 ptrtoint (ptr addrspace(1) @aligned to i64) }
; CHECK-SAME: { i64 4194304, i64 4456448, i64 ptrtoint (ptr addrspace(1) @huge to i64) }

; CHECK: store i8 1, ptr addrspace(1) @five
define spir_kernel void @k() {
  store i8 1, ptr addrspace(1) @five
  ret void
}

; CHECK: attributes #[[#FIVE]] = { "sycl-device-global-size"="5" "sycl-device-image-scope" "sycl-unique-id"="id" }
attributes #0 = { "sycl-device-global-size"="5" "sycl-device-image-scope" "sycl-unique-id"="id" }
attributes #1 = { "sycl-device-global-size"="4" "sycl-device-image-scope"="false" "sycl-unique-id"="other" }
!0 = !{}
