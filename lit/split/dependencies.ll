; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: %dpl -split=kernel -allow-device-image-dependencies -properties -emit-exported-symbols -emit-imported-symbols -S -o t.table %s
; RUN: cat t_0.ll t_0.prop t_1.ll t_1.prop | FileCheck %s
; CHECK:      define spir_func void @shared()
; CHECK:      [SYCL/exported symbols]
; CHECK-NEXT: shared=1|1
; CHECK:      declare spir_func void @shared()
; CHECK:      [SYCL/imported symbols]
; CHECK-NEXT: shared=1|1
; CHECK-NEXT: missing=1|1
; CHECK-NOT:  foo

; RUN: %dpl -split=kernel -o u.table %s 2>&1 | FileCheck %s --check-prefix=WARN
; WARN: warning: Undefined function missing found in {{.*}}dependencies.ll.
target triple = "spir64-unknown-unknown"
define spir_func void @shared() "sycl-module-id"="a.cpp" { ret void }
declare spir_func void @missing()
declare spir_func void @_Z5__foov()
define spir_kernel void @kernel() {
  call spir_func void @shared()
  call spir_func void @missing()
  call spir_func void @_Z5__foov()
  ret void
}
