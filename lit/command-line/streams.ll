; RUN: rm -rf %t && mkdir %t && cd %t
; Standard input, a table on standard output, and options from a response file.
; RUN: echo "--symbols -o '-'" > options
; RUN: %dpl @options < %s | FileCheck %s --check-prefix=STREAMS
; STREAMS: -_0.bc|-_0.sym

; Without -o and with nothing to change, the table names the input.
; RUN: cp %s in.ll
; RUN: %dpl -symbols in.ll 2>&1 | FileCheck %s --check-prefix=NOTE
; RUN: FileCheck %s --check-prefix=SAME < in.files
; NOTE: no modifications to the input LLVM IR have been made
; SAME: in.ll|in_0.sym

; An empty file is an empty module.
; RUN: touch empty
; RUN: %dpl -symbols -o empty.table empty
; RUN: count 0 < empty_0.sym

; RUN: %dpl -symbols --time -o t.table in.ll 2>&1 | FileCheck %s --check-prefix=TIME
; TIME: ms read
; TIME: ms total
define spir_kernel void @k() { ret void }
