; An image lists only the units that it reaches, and mentions only its own globals.
; RUN: rm -rf %t && mkdir %t
; RUN: %dpl -split=kernel -S -o %t/t.table %s
; RUN: FileCheck %s --check-prefix=B --implicit-check-not=@g --implicit-check-not=a.cpp < %t/t_0.ll
; RUN: FileCheck %s --check-prefix=A --implicit-check-not=b.cpp < %t/t_1.ll
; RUN: llvm-as -o /dev/null %t/t_0.ll 2>&1 | count 0
; RUN: %dpl -split=kernel --trim-debug-info -S -o %t/trim.table %s
; RUN: FileCheck %s --check-prefix=TRIM --implicit-check-not=Unused --implicit-check-not=DIImportedEntity < %t/trim_1.ll

; B: #dbg_value(ptr poison,
; B: !llvm.dbg.cu = !{![[#]]}
; B: b.cpp
; B: distinct !DITemplateValueParameter(name: "P", type: ![[#]], value: null)

; A: @g = internal global i32 0, !dbg
; A: !llvm.dbg.cu = !{![[#]]}
; A-DAG: DIImportedEntity
; A-DAG: name: "Unused"
; A-DAG: = !DITemplateValueParameter(name: "P", type: ![[#]], value: ptr @g)

; TRIM: DIGlobalVariable(name: "g"
; TRIM: DILocation(line: 3
target triple = "spir64-unknown-unknown"
@g = internal global i32 0, !dbg !10

define spir_kernel void @a() !dbg !20 {
  store i32 1, ptr @g, !dbg !DILocation(line: 3, scope: !20)
  ret void
}
define spir_kernel void @b() !dbg !21 {
    #dbg_value(ptr @g, !DILocalVariable(name: "p", scope: !21, type: !5), !DIExpression(), !DILocation(line: 4, scope: !21))
  ret void
}

!llvm.dbg.cu = !{!0, !1}
!llvm.module.flags = !{!9}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !2, emissionKind: FullDebug, globals: !{!10}, enums: !{!6}, imports: !{!7})
!1 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !3, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.cpp", directory: "/")
!3 = !DIFile(filename: "b.cpp", directory: "/")
!4 = !DITemplateValueParameter(name: "P", type: !5, value: ptr @g)
!5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!6 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Unused", baseType: !5, elements: !{})
!7 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !0, entity: !6)
!9 = !{i32 2, !"Debug Info Version", i32 3}
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(name: "g", scope: !0, type: !5, isLocal: true, isDefinition: true)
!20 = distinct !DISubprogram(name: "a", file: !2, type: !22, spFlags: DISPFlagDefinition, unit: !0, templateParams: !{!4})
!21 = distinct !DISubprogram(name: "b", file: !3, type: !22, spFlags: DISPFlagDefinition, unit: !1, templateParams: !{!4})
!22 = !DISubroutineType(types: !{null})
