//! The comparer reports each kind of difference, and overlooks each accident.
//!
//! "Our" tool here is a script that runs the reference and then spoils what it wrote.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::sync::Mutex;

use compare::{Case, Comparer, Comparison};

const MODULE: &str = r#"
target datalayout = "e-i64:64-G1"
target triple = "spir64-unknown-unknown"
%pair = type { i32, i32 }
$kernel = comdat any
@table = addrspace(1) global %pair { i32 1, i32 2 }, align 4, !dbg !8 #1
@other = addrspace(1) global i32 0, !dbg !14
@alias = alias void (), ptr @target
declare spir_func void @missing()
define internal spir_func void @target() {
  ret void
}
define spir_kernel void @kernel(i32 %first, i32 %second) #0 comdat !dbg !4 !sycl_used_aspects !{i32 6} !sycl_kernel_omit_args !{i1 true} {
entry:
    #dbg_value(i32 %first, !6, !DIExpression(), !5)
  %difference = sub i32 %first, %second, !dbg !5
  store i32 %difference, ptr addrspace(1) @table, !dbg !5, !loop !11
  call spir_func void @missing(), !dbg !5, !loop !12
  call spir_func void @alias(), !dbg !5
  ret void, !dbg !5
}
define spir_kernel void @second() #0 !sycl_used_aspects !{i32 6} !sycl_kernel_omit_args !{i1 false} {
  ret void
}
attributes #0 = { nounwind "sycl-module-id"="a.cpp" "calls-indirectly"="one,two" }
attributes #1 = { "sycl-device-global-size"="8" "sycl-unique-id"="table" }
!llvm.dbg.cu = !{!0, !13}
!llvm.module.flags = !{!2}
!opencl.spir.version = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{!8})
!1 = !DIFile(filename: "a.cpp", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 1, i32 2}
!4 = distinct !DISubprogram(name: "kernel", file: !1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 17, scope: !4)
!6 = !DILocalVariable(name: "x", scope: !4, type: !7)
!7 = !DIBasicType(name: "int", size: 32)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "table", scope: !0, type: !7, isDefinition: true)
!11 = distinct !{}
!12 = distinct !{}
!13 = distinct !DICompileUnit(language: DW_LANG_C99, file: !DIFile(filename: "b.cpp", directory: "/"), emissionKind: FullDebug, globals: !{!14}, retainedTypes: !{!DIBasicType(name: "kept", size: 8)})
!14 = !DIGlobalVariableExpression(var: !15, expr: !DIExpression())
!15 = distinct !DIGlobalVariable(name: "other", scope: !1, type: !7, isDefinition: true)
"#;

/// Compares the reference with itself, after `edit` has run in the second one's output folder.
///
/// In `edit`, `ir SCRIPT` applies a sed script to the image.
fn compare_after(edit: &str) -> Comparison {
    // A script cannot be run while another thread's child still holds it open for writing.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();

    let folder = testkit::scratch();
    let (input, tool) = (folder.path().join("input.ll"), folder.path().join("tool"));
    let script = format!(
        "#!/bin/bash\nset -eo pipefail\n\
         ir() {{ '{dis}' out_0.bc -o - | sed -E \"$1\" | '{as}' -o new.bc; mv new.bc out_0.bc; }}\n\
         warnings=$('{reference}' \"$@\" 2>&1)\n{edit}\necho \"$warnings\" >&2\n",
        dis = testkit::llvm_tool(21, "llvm-dis").display(),
        r#as = testkit::llvm_tool(21, "llvm-as").display(),
        reference = testkit::oneapi::reference().display(),
    );
    fs::write(&input, MODULE).unwrap();
    fs::write(&tool, script).unwrap();
    fs::set_permissions(&tool, fs::Permissions::from_mode(0o755)).unwrap();
    Comparer::new(tool)
        .compare(&Case::like_the_driver(&input, &["-split=auto"]).unwrap())
        .unwrap()
}

fn assert_caught(cases: &[(&str, &str)]) {
    for (edit, expected) in cases {
        let report = compare_after(edit).to_string();
        assert!(report.contains(expected), "after `{edit}`:\n{report}");
    }
}

#[test]
fn catches_differences_around_the_images() {
    assert_caught(&[
        ("exit 1", "the exit status differs"),
        ("kill -SEGV $$", "signal: 11"),
        ("echo hello", "stdout: the text differs"),
        ("warnings=", "only the reference has: @alias, @missing"),
        ("rm out_0.sym", "only the reference has: out_0.sym"),
        ("touch stray", "only ours has: stray"),
        ("sed -i 2d out.table", "out.table: the text differs"),
        (
            "printf 'second\\nkernel\\n' > out_0.sym",
            "out_0.sym: the text differs",
        ),
        (": > out_0.bc", "out_0.bc: ours is not bitcode"),
        ("truncate -s 100 out_0.bc", "llvm-dis cannot read ours"),
    ]);
}

#[test]
fn catches_differences_in_properties() {
    assert_caught(&[
        (
            "sed -i 's/Mask=1|0/Mask=1|2/' out_0.prop",
            "DeviceLibReqMask differs",
        ),
        (
            "sed -i 's/gAAAAAAAAAgBAAAA/gAAAAAAAAAQBAAAA/' out_0.prop",
            "ours:      05000000 (32 bits)",
        ),
        (
            "sed -i '/^second=/d' out_0.prop",
            "only the reference has: second",
        ),
        (
            "sed -i '1,2d' out_0.prop",
            "only the reference has: [SYCL/devicelib req mask]",
        ),
        (
            "(tail -n +3 out_0.prop; head -n 2 out_0.prop) > x; mv x out_0.prop",
            "the order of the property sets",
        ),
        ("truncate -s -1 out_0.prop", "out_0.prop: the text differs"),
    ]);
}

#[test]
fn catches_differences_in_code() {
    assert_caught(&[
        ("ir 's/spir64-/spir-/'", "the module's header differs"),
        ("ir 's/= sub /= add /'", "@kernel, line 4: the text differs"),
        (
            "ir 's/sub i32 %first, %second/sub i32 %second, %first/'",
            "@kernel, line 4",
        ),
        ("ir '/call spir_func void @missing/d'", "@kernel, line 6"),
        (
            "ir 's/i32 1, i32 2 }, align 4/i32 1, i32 3 }, align 4/'",
            "@table, line 1",
        ),
        ("ir 's/^@other = /@other = internal /'", "@other, line 1"),
        ("ir 's/ nounwind / /'", "the attribute list differs"),
        (
            "ir 's/size\"=\"8/size\"=\"9/'",
            "@table, line 1: the attribute list differs",
        ),
        ("ir 's/%pair/%couple/g'", "@table, line 1"),
        (
            "ir 's/= type /= type </; s/i32, i32 }$/&>/; s/[{] i32 1, i32 2 }/<&>/'",
            "differs",
        ),
        ("ir 's/comdat any/comdat largest/'", "comdats, kernel"),
        ("ir '$a declare void @extra()'", "only ours has: @extra"),
        (
            "ir '/^@table/{h;d}; /^@other/G'",
            "the order of the symbols",
        ),
    ]);
}

#[test]
fn catches_differences_in_metadata_and_debug_info() {
    assert_caught(&[
        ("ir 's/!\\{i32 6}/!{i32 5}/'", "!{i32 5}"),
        (
            "ir '/^!opencl/d'",
            "only the reference has: opencl.spir.version",
        ),
        ("ir 's/line: 17/line: 18/'", "DILocation(line: 18"),
        ("ir '/#dbg_value/d'", "@kernel, line 3"),
        ("ir 's/name: \"int\"/name: \"long\"/'", "name: \"long\""),
        (
            "ir 's/name: \"kept\"/name: \"lost\"/'",
            "llvm.dbg.cu: metadata",
        ),
        (
            "ir 's/^(!llvm.dbg.cu = ![{]![0-9]+),.*/\\1}/'",
            "our llvm.dbg.cu lacks",
        ),
        (
            "ir 's/!loop ![0-9]+/!loop !99/; $a !99 = distinct !{}'",
            "the identity of",
        ),
    ]);
}

#[test]
fn overlooks_accidents_and_the_deliberate_difference() {
    for edit in [
        "",
        "ir 's/%first/%renamed/g; s/^entry:/start:/'",
        "ir 's/^(!llvm.dbg.cu = ![{])(![0-9]+), (![0-9]+)/\\1\\3, \\2/'",
        "ir '/^!llvm.module.flags/{h;d}; /^!opencl/G'",
        "sed -i -E '/^(kernel|second)=/{N; s/(.*)\\n(.*)/\\2\\n\\1/}' out_0.prop",
        "ir 's/^declare .*@alias.*/@alias = alias void (), ptr @target\\ndefine internal void @target() { ret void }/'
         warnings=$(grep -v alias <<< \"$warnings\")",
    ] {
        let comparison = compare_after(edit);
        assert!(comparison.agrees() && comparison.images == 1, "after `{edit}`:\n{comparison}");
    }
}

#[test]
fn only_a_unit_in_use_may_be_missing_from_the_references_list() {
    let module = |units: &str| {
        format!(
            "@v = global i8 0, !dbg !0\n!llvm.dbg.cu = !{{{units}}}\n!0 = distinct !{{}}\n!1 = distinct !{{}}\n"
        )
    };
    let differ = |reference, ours| {
        compare::ir::compare(&module(reference), &module(ours))
            .difference
            .is_some()
    };
    assert!(!differ("", "!0") && differ("", "!1") && differ("!0", ""));
}

#[test]
fn the_names_of_virtual_function_sets_are_a_set() {
    let file = |value| format!("[SYCL/virtual functions]\nuses-virtual-functions-set=2|{value}\n");
    let (a_b, b_a, a_c) = (
        file("YAAAAAAAAAQYsIG"),
        file("YAAAAAAAAAgYsEG"),
        file("YAAAAAAAAAQYsMG"),
    );
    assert_eq!(compare::properties::compare(&a_b, &b_a), None);
    assert!(
        compare::properties::compare(&a_b, &a_c)
            .unwrap()
            .contains("\"a,c\"")
    );
}
