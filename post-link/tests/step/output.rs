//! What a successful run writes.

use crate::{ALL, TOOL, Work, many_kernels};
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use testkit::{oneapi, succeed};

#[test]
fn every_property_set() {
    let input = testkit::input("all-properties.ll");
    let work = Work::with_input(fs::read(&input).unwrap());
    succeed(&mut work.command(&format!("{ALL} -split=auto")));
    insta::assert_snapshot!(
        [
            work.text("t.table"),
            work.text("t_0.prop"),
            work.text("t_1.prop")
        ]
        .join("\n")
    );

    let libraries = format!(
        "--device-lib-dir={}",
        oneapi::prefix().join("lib").display()
    );
    let options: Vec<_> = ALL
        .split_whitespace()
        .chain([&libraries, "-o", "t.table"])
        .collect();
    let comparison = compare::Comparer::new(TOOL.into())
        .compare(&compare::Case::new(&input, &options).unwrap())
        .unwrap();
    assert_eq!((comparison.differences, comparison.images), (vec![], 4));
}

#[test]
fn text_as_editors_save_it_gives_the_same_output() {
    let clean = fs::read_to_string(testkit::input("demo.ll")).unwrap();
    let [plain, saved] = [
        clean.clone(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
    ]
    .map(|text| {
        let work = Work::with_input(text);
        succeed(&mut work.command(ALL));
        work.written()
    });
    assert_eq!(plain.len(), 7);
    assert!(plain == saved);
}

#[test]
fn paths_may_hold_spaces_accents_and_any_bytes() {
    let work = Work::with_input(many_kernels(1));
    let name = OsStr::from_bytes(b"a b \xC3\xA9 \xFF");
    fs::create_dir(work.path(name)).unwrap();
    let [input, table] = ["in", "t.table"].map(|file| std::path::Path::new(name).join(file));
    fs::rename(work.path("in"), work.path(&input)).unwrap();
    succeed(
        Command::new(TOOL)
            .args(["-split=kernel", "-o"])
            .args([&table, &input])
            .current_dir(&work.0),
    );
    assert_eq!(
        fs::read(work.path(table)).unwrap(),
        [b"[Code]\n", name.as_bytes(), b"/t_0.bc\n"].concat()
    );
    assert!(work.path(name).join("t_0.bc").is_file());
}

#[test]
fn a_module_can_be_rewritten_in_place() {
    let work = Work::with_input(many_kernels(3));
    succeed(
        Command::new(TOOL)
            .args([
                "-spec-const=native",
                "-ir-output-only",
                "-S",
                "-o",
                "in",
                "in",
            ])
            .current_dir(&work.0),
    );
    assert!(
        fs::read_to_string(work.path("in"))
            .unwrap()
            .contains("@_Z20__spirv_SpecConstantii(i32 0, i32 7)")
    );
}

#[test]
fn a_very_deep_call_chain_needs_no_deep_stack() {
    let links = (0..20_000).map(|at| {
        format!(
            "define internal void @f{at}() {{ call void @f{}()\n ret void }}\n",
            at + 1
        )
    });
    let ends = "define internal void @f20000() { ret void }\ndefine spir_kernel void @k() { call void @f0()\n ret void }";
    let work = Work::with_input(links.collect::<String>() + ends);
    succeed(&mut work.command_in_shell("ulimit -s 512", &format!("{ALL} -S")));
    assert_eq!(work.text("t_0.ll").matches("define ").count(), 20_002);
}
