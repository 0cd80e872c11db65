; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: %dpl -ir-output-only -ompoffload-link-entries -ompoffload-sort-entries -ompoffload-make-globals-static -S -o - %s | FileCheck %s --check-prefix=ONE --implicit-check-not=section
; RUN: %dpl -split=kernel -symbols -ompoffload-link-entries=T -S -o t.table %s
; RUN: cat t.table t_globals_0.ll t_1.ll | FileCheck %s --check-prefix=SPLIT

; ONE: @z = internal addrspace(1) global i32 1
; ONE: @__omp_offloading_entries_table = addrspace(1) constant [2 x %entry] {{.*}}@name_a{{.*}}@name_z
; ONE: @__omp_offloading_entries_table_size = addrspace(1) constant i64 80
; ONE: define spir_func void @declared()

; SPLIT:      [Code]
; SPLIT-NEXT: t_globals_0.ll
; SPLIT-NEXT: t_1.ll
; SPLIT:      @z = addrspace(1) global i32 1
; SPLIT:      @pointee = dso_local addrspace(1) global i32 2
; SPLIT:      @T_size = addrspace(1) constant i64 80
; SPLIT:      @z = external addrspace(1) global i32
; SPLIT:      @pointee = external dso_local addrspace(1) global i32
; SPLIT:      define spir_kernel void @k()
target datalayout = "e-i64:64"
target triple = "spir64"
%entry = type { ptr addrspace(1), ptr addrspace(2), i64, i32, i32, i64 }
@z = addrspace(1) global i32 1
@pointee = internal addrspace(1) global i32 2
@a = addrspace(1) global ptr addrspace(1) @pointee
@name_z = internal addrspace(2) constant [2 x i8] c"z\00"
@name_a = internal addrspace(2) constant [2 x i8] c"a\00"
@entry_z = weak addrspace(1) constant %entry { ptr addrspace(1) @z, ptr addrspace(2) @name_z, i64 4, i32 0, i32 0, i64 2 }, section "omp_offloading_entries"
@entry_a = weak addrspace(1) constant %entry { ptr addrspace(1) @a, ptr addrspace(2) @name_a, i64 8, i32 0, i32 0, i64 2 }, section "omp_offloading_entries"

define spir_func void @declared() "openmp-target-declare"="true" { ret void }
define spir_kernel void @k() {
  store i32 0, ptr addrspace(1) @z
  store i32 0, ptr addrspace(1) @pointee
  ret void
}
