; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: %dpl -symbols -o none.table %s
; RUN: %dpl -symbols -split=auto -emit-only-kernels-as-entry-points -o auto.table %s
; RUN: %dpl -symbols -split=kernel -S -o kernel.table %s
; RUN: cat none.table none_0.sym auto.table auto_0.sym auto_1.sym auto_2.sym kernel_0.sym | FileCheck %s --match-full-lines
; RUN: FileCheck %s --check-prefix=IMAGE --implicit-check-not=define --implicit-check-not=@unused < kernel_3.ll

; CHECK:      [Code|Symbols]
; CHECK-NEXT: none_0.bc|none_0.sym
; CHECK-NEXT: a1
; CHECK-NEXT: a2
; CHECK-NEXT: a3
; CHECK-NEXT: b1
; CHECK-NEXT: external
; CHECK-NEXT: [Code|Symbols]
; CHECK-NEXT: auto_0.bc|auto_0.sym
; CHECK-NEXT: auto_1.bc|auto_1.sym
; CHECK-NEXT: auto_2.bc|auto_2.sym
; CHECK-NEXT: b1
; CHECK-NEXT: a2
; CHECK-NEXT: a1
; CHECK-NEXT: a3
; CHECK-NEXT: external

; IMAGE: source_filename = "modes.ll"
; IMAGE: @everywhere = global i32 0
; IMAGE: define internal spir_func void @helper() {
; IMAGE: define spir_kernel void @a2()
target triple = "spir64-unknown-unknown"
$helper = comdat any
@everywhere = global i32 0
@unused = internal global i32 0

define linkonce_odr spir_func void @helper() comdat { ret void }
define spir_kernel void @a1() "sycl-module-id"="a.cpp" { ret void }
define spir_kernel void @a2() "sycl-module-id"="a.cpp" !sycl_used_aspects !{i32 6} {
  call spir_func void @helper()
  ret void
}
define spir_kernel void @a3() "sycl-module-id"="a.cpp" { ret void }
define spir_kernel void @b1() "sycl-module-id"="b.cpp" { ret void }
define spir_func void @external() "sycl-module-id"="b.cpp" { ret void }
