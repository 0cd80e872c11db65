; A used alias stays defined, with its target, and variables may point at each other.
; RUN: rm -rf %t && mkdir %t
; RUN: %dpl -split=kernel -S -o %t/t.table %s 2>&1 | count 0
; RUN: FileCheck %s --check-prefix=USES < %t/t_0.ll
; RUN: FileCheck %s --check-prefix=OTHER --implicit-check-not=@ < %t/t_1.ll

; USES: @ping = internal global ptr @pong
; USES: @pong = internal global ptr @ping
; USES: @second_name = alias void (), ptr @target
; USES: define internal spir_func void @target()
; OTHER: define spir_kernel void @other()
target triple = "spir64-unknown-unknown"
@ping = internal global ptr @pong
@pong = internal global ptr @ping
@second_name = alias void (), ptr @target

define spir_func void @target() { ret void }
define spir_kernel void @other() { ret void }
define spir_kernel void @uses() {
  call spir_func void @second_name()
  store ptr null, ptr @ping
  ret void
}
