; Each operation on memory has one outcome, and a kernel's counts hold those of all that it may run.
; RUN: echo "global:listed" > %t.list
; RUN: opt -load-pass-plugin %plugin -passes=device-bounds -devsan-ignorelist=%t.list %s -o %t.bc 2> /dev/null
; RUN: %dpl22 inspect %t.bc | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@table = internal addrspace(1) global [4 x i32] zeroinitializer
@listed = internal addrspace(1) global [4 x i32] zeroinitializer
@dynamic = external addrspace(3) global [0 x i32]

declare void @library(ptr)
declare i32 @vprintf(ptr, ptr)

; CHECK: 15 memory operations: 1 proved safe, 7 checked, 1 ignored, 6 unchecked (40%)

; CHECK: kernel one_of_each
; CHECK-NEXT: 10 memory operations: 1 proved safe, 4 checked, 1 ignored, 4 unchecked (40%)
; CHECK-NEXT: unchecked: 1 in inline assembly, 2 in intrinsics and built-ins, 1 in calls of code without IR
define ptx_kernel void @one_of_each(ptr %heap, i64 %i, <2 x ptr> %many) {
  store i32 0, ptr addrspace(1) @table
  %in.table = getelementptr i32, ptr addrspace(1) @table, i64 %i
  store i32 0, ptr addrspace(1) %in.table
  call void asm sideeffect "st.global.u32 [$0], 1;", "l"(ptr addrspace(1) %in.table)
  %in.listed = getelementptr i32, ptr addrspace(1) @listed, i64 %i
  store i32 0, ptr addrspace(1) %in.listed
  store i32 0, ptr %heap
  store i32 0, ptr addrspace(3) @dynamic
  call void asm sideeffect "st.shared.u32 [$0], 1;", "r"(i32 64)
  call i32 @vprintf(ptr %heap, ptr null)
  call void @llvm.masked.scatter.v2i32.v2p0(<2 x i32> zeroinitializer, <2 x ptr> %many, <2 x i1> splat (i1 true))
  call void @library(ptr %heap)
  ; These touch nothing.
  call i1 @llvm.nvvm.isspacep.shared(ptr %heap)
  call void @llvm.nvvm.prefetch.L2(ptr %heap)
  call i64 asm "cvta.to.global.u64 $0, $1;", "=l,l"(ptr %heap)
  ret void
}

define internal void @given_tables(ptr addrspace(1) %array, i64 %i) noinline {
  %at = getelementptr i32, ptr addrspace(1) %array, i64 %i
  store i32 0, ptr addrspace(1) %at
  ret void
}

; It gets a variable's bounds, or a block's.
define internal void @given_either(ptr addrspace(1) %array) noinline {
  store i32 0, ptr addrspace(1) %array
  ret void
}

; CHECK: kernel caller
; CHECK-NEXT: 2 memory operations: 0 proved safe, 2 checked, 0 ignored, 0 unchecked
define ptx_kernel void @caller(ptr addrspace(1) %heap, i64 %i) {
  %at = getelementptr i32, ptr addrspace(1) @table, i64 %i
  call void @given_tables(ptr addrspace(1) %at, i64 %i)
  call void @given_either(ptr addrspace(1) %at)
  call void @given_either(ptr addrspace(1) %heap)
  ret void
}

@callback = addrspace(1) global ptr @called_back

define internal void @called_back(ptr %array) {
  store i32 0, ptr %array
  ret void
}

; CHECK: kernel indirect
; CHECK-NEXT: 1 memory operation: 0 proved safe, 1 checked, 0 ignored, 0 unchecked
define ptx_kernel void @indirect(ptr %function) {
  call void %function(ptr null)
  ret void
}

; Shared memory is not looked up, nor is the room that the driver gives a grid's barrier.
; CHECK: kernel unknown
; CHECK-NEXT: 2 memory operations: 0 proved safe, 0 checked, 0 ignored, 2 unchecked (100%)
; CHECK-NEXT: unchecked: 2 through pointers without bounds
define ptx_kernel void @unknown(i32 %address) {
  %shared = inttoptr i32 %address to ptr addrspace(3)
  store i32 0, ptr addrspace(3) %shared
  %half = call i32 asm "mov.u32 $0, %envreg2;", "=r"()
  %whole = zext i32 %half to i64
  %room = inttoptr i64 %whole to ptr
  store i32 0, ptr %room
  ret void
}
