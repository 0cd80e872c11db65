; A redzone is outside the bounds: the last good offset stays 12.
; RUN: opt -load-pass-plugin %plugin -passes=device-redzones,device-bounds -S %s | FileCheck %s

; CHECK: @table = addrspace(1) global { [4 x i32], [16 x i8] }
; CHECK: @__devsan_state_{{[0-9a-f]+}} = addrspace(1) externally_initialized global
; CHECK: icmp ule i64 %{{.*}}, 12

target triple = "spir64-unknown-unknown"

@table = addrspace(1) global [4 x i32] zeroinitializer #0

define spir_kernel void @store(i64 %i) {
  %at = getelementptr inbounds i32, ptr addrspace(1) @table, i64 %i
  store i32 1, ptr addrspace(1) %at
  ret void
}

attributes #0 = { "sycl-device-global-size"="16" "sycl-device-image-scope" "sycl-unique-id"="table" }
