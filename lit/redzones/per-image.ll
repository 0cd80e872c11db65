; Each image's table lists its own globals, so padding drags none into another image.
; RUN: rm -rf %t && mkdir %t
; RUN: %dpl --sanitize=redzones -split=kernel -device-globals -properties -S -o %t/t.table %inputs/demo.ll 2>&1 | count 0
; RUN: FileCheck %s --check-prefix=WEIGHTS --implicit-check-not=@letters < %t/t_0.ll
; RUN: FileCheck %s --check-prefix=LETTERS --implicit-check-not=@weights < %t/t_1.ll
; RUN: FileCheck %s --check-prefix=HOST < %t/t_1.prop

; WEIGHTS: [1 x { i64, i64, i64 }] [{ i64, i64, i64 } { i64 256, i64 320, i64 ptrtoint (ptr addrspace(1) @weights
; LETTERS: [1 x { i64, i64, i64 }] [{ i64, i64, i64 } { i64 5, i64 32, i64 ptrtoint (ptr addrspace(1) @letters

; The host still sees five bytes.
; HOST: letters=2|ABAAAAAAAAQBAAAABAAAAA
