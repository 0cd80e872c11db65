; Both passes leave host code as it is.
; RUN: opt -S %s -o %t.before
; RUN: opt -load-pass-plugin %plugin -passes=device-bounds,device-redzones -S %s -o %t.after
; RUN: diff %t.before %t.after

target triple = "x86_64-pc-linux-gnu"

@table = global [4 x i32] zeroinitializer #0

define void @store(i64 %i) {
  %at = getelementptr inbounds i32, ptr @table, i64 %i
  store i32 1, ptr %at
  ret void
}

attributes #0 = { "sycl-device-global-size"="16" "sycl-device-image-scope" "sycl-unique-id"="table" }
