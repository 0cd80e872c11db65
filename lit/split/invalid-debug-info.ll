; Debug info that LLVM's verifier refuses is dropped, with a warning.
; RUN: %dpl -device-globals -ir-output-only -S -o %t.ll %s 2>&1 | FileCheck %s --check-prefix=WARN
; RUN: FileCheck %s < %t.ll
; WARN: warning: {{.*}} ignoring invalid debug info: subprogram definitions must have a compile unit
; CHECK: define spir_kernel void @k() #0 {
define spir_kernel void @k() !dbg !1 { ret void }
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DISubprogram(name: "k", spFlags: DISPFlagDefinition)
