; RUN: opt -load-pass-plugin %plugin -passes=device-bounds -S %s -o %t.once
; RUN: FileCheck %s < %t.once
; RUN: llc -mcpu=sm_90 %t.once -o %t.ptx

; A finished image stays as it is.
; RUN: opt -load-pass-plugin %plugin -passes=device-bounds -S < %t.once -o %t.twice
; RUN: opt -S < %t.once | diff - %t.twice

target triple = "nvptx64-nvidia-cuda"

; CHECK: @table = addrspace(1) global [16 x i32] zeroinitializer
@table = addrspace(1) global [16 x i32] zeroinitializer
@tile = internal addrspace(3) global [16 x i32] poison

; An annotation's text is never emitted, so the table of addresses leaves it out.
; CHECK: @__devsan_placements = {{.*}} global [4 x i64]
@note = addrspace(1) constant [2 x i8] c"a\00", section "llvm.metadata"
@dynamic = external addrspace(3) global [0 x i32]

; CHECK-LABEL: @provably_safe(
; CHECK-NOT: @__devsan
; CHECK: ret void
define ptx_kernel void @provably_safe(i64 %i) {
  store i32 1, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 15)
  %low = and i64 %i, 15
  %at = getelementptr inbounds i32, ptr addrspace(1) @table, i64 %low
  store i32 1, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @dynamic_shared(
; CHECK: call i32 @__devsan_dynamic_size()
; CHECK: call i32 @__devsan_report
define ptx_kernel void @dynamic_shared(i64 %i) {
  %at = getelementptr inbounds i32, ptr addrspace(3) @dynamic, i64 %i
  store i32 1, ptr addrspace(3) %at
  ret void
}

; The promises that would let the optimiser delete the check are gone.
; CHECK: define i32 @promises(i64 %i) {
; CHECK: getelementptr i32, ptr addrspace(1) @table
; CHECK: call i32 @__devsan_report
define i32 @promises(i64 %i) speculatable memory(read) {
  %at = getelementptr inbounds nuw i32, ptr addrspace(1) @table, i64 %i
  %value = load i32, ptr addrspace(1) %at
  ret i32 %value
}

; The loop gets a copy without checks, but the barrier stays single.
; CHECK-LABEL: @around_a_barrier(
; CHECK: store i32 2
; CHECK: call void @llvm.nvvm.barrier
; CHECK-NOT: @llvm.nvvm.barrier
; CHECK: inner.checked:
; CHECK-NOT: @llvm.nvvm.barrier
; CHECK: store i32 2
; CHECK-NOT: @llvm.nvvm.barrier
; CHECK: {{^}}}
define ptx_kernel void @around_a_barrier(i64 %count, i64 %rounds) {
entry:
  br label %outer
outer:
  %round = phi i64 [ 0, %entry ], [ %round.next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
  %at = getelementptr inbounds i32, ptr addrspace(3) @tile, i64 %j
  store i32 2, ptr addrspace(3) %at
  %j.next = add i64 %j, 1
  %more = icmp ne i64 %j.next, %count
  br i1 %more, label %inner, label %latch
latch:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %round.next = add i64 %round, 1
  %again = icmp ne i64 %round.next, %rounds
  br i1 %again, label %outer, label %done
done:
  ret void
}

; Only the lanes that the mask selects count: here 14 and 15.
; CHECK-LABEL: @masked_inside(
; CHECK-NOT: @__devsan
; CHECK: @llvm.masked.store
define ptx_kernel void @masked_inside() {
  call void @llvm.masked.store.v4i32.p1(<4 x i32> zeroinitializer, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 14), <4 x i1> <i1 1, i1 1, i1 0, i1 0>)
  ret void
}

; CHECK-LABEL: @masked_outside(
; CHECK-NOT: @llvm.masked.store
; CHECK: call i32 @__devsan_report
define ptx_kernel void @masked_outside() {
  call void @llvm.masked.store.v4i32.p1(<4 x i32> zeroinitializer, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 14), <4 x i1> <i1 1, i1 0, i1 1, i1 0>)
  ret void
}
