; Bounds go through calls as more parameters, and come back through three words on the stack.
; RUN: opt -load-pass-plugin %plugin -passes="device-bounds<finish>" -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: define {{.*}} @kernel(
; CHECK: %[[WORDS:.*]] = alloca [3 x i64]
; CHECK: call void @put.bounded(ptr %small, i64 0, i64 16, i64 {{-?[0-9]+}})
; CHECK-NEXT: call ptr @advance.bounded(ptr %large, i64 %i, ptr %[[WORDS]], i64 {{[0-9]+}})
; CHECK: %[[OFFSET:.*]] = load i64
; CHECK: %[[SIZE:.*]] = load i64
; CHECK: %[[OBJECT:.*]] = load i64
; CHECK-NEXT: call void @put.bounded(ptr %at, i64 %[[OFFSET]], i64 %[[SIZE]], i64 %[[OBJECT]])
define ptx_kernel void @kernel(i64 %i) {
  %small = alloca [4 x i32]
  %large = alloca [8 x i32]
  call void @put(ptr %small)
  %at = call ptr @advance(ptr %large, i64 %i)
  call void @put(ptr %at)
  ret void
}

; Other callers get a stub, which looks the bounds up.
; CHECK-LABEL: define {{.*}} @put(
; CHECK: @__devsan_look_up(
; CHECK: call void @put.bounded(
; CHECK-LABEL: define internal void @put.bounded(
; CHECK-SAME: ptr %at, i64 %[[OFFSET:.*]], i64 %[[SIZE:.*]], i64 %{{.*}})
; CHECK: %[[LAST:.*]] = sub i64 %[[SIZE]], 4
; CHECK-NEXT: icmp ule i64 %[[OFFSET]], %[[LAST]]
; CHECK: @__devsan_report_at
define void @put(ptr %at) {
  store i32 1, ptr %at
  ret void
}

; A function that has no other callers needs no stub.
; CHECK-NOT: @advance(
; CHECK-LABEL: define internal ptr @advance.bounded(
; CHECK: %[[OFFSET:.*]] = mul i64 %i, 4
; CHECK: store i64 %[[OFFSET]],
; CHECK: store i64 32,
define internal ptr @advance(ptr %array, i64 %i) {
  %at = getelementptr i32, ptr %array, i64 %i
  ret ptr %at
}
