//! USM, buffers, local accessors and pools, on the SYCL CPU device.

use std::sync::LazyLock;

use testkit::input;

use crate::harness::Build;
use crate::heap_cases::{assert_cases_pass, assert_model_agrees, include_flag};
use crate::sycl::{link, run};

static CASES: LazyLock<Build> = LazyLock::new(|| build("heap/sycl.cpp"));

/// Each process compiles the images that it uses, so small ones save time.
fn build(source: &str) -> Build {
    let split = "-fsycl-device-code-split=per_kernel";
    let flags = ["-fsycl", "-O2", "-w", split, &include_flag()];
    link(&[input(source)], &flags, &[])
}

#[test]
fn each_kind_of_bug_is_reported() {
    let kinds = [
        ("usm-device", "out-of-bounds-access on a block of device"),
        ("usm-host", "out-of-bounds-access on a block of pinned host"),
        ("usm-shared", "out-of-bounds-access on a block of shared"),
        ("buffer", "out-of-bounds-access on a buffer"),
        ("local-accessor", "out-of-bounds-access on a local accessor"),
        ("group-local", "out-of-bounds-access on work-group local"),
        ("private", "out-of-bounds-access on an unnamed private"),
        (
            "private-callee",
            "out-of-bounds-access on an unnamed private",
        ),
        (
            "captured-array",
            "out-of-bounds-access on an unnamed private",
        ),
        ("global-scoped", "out-of-bounds-access on global"),
        ("global-scoped-far", "out-of-bounds-access on global"),
        ("global-default", "out-of-bounds-access on a"),
        ("const-table", "out-of-bounds-access on"),
        ("use-after-free", "use-after-free"),
        ("double-free", "double-free"),
        ("bad-free", "bad-free"),
        ("null", "null-pointer-access"),
        ("misaligned", "misaligned-access"),
        ("leak", "memory-leak of 64 bytes in 1 block"),
        ("other-context", "bad-context"),
    ];
    let program = build("heap/kinds.cpp");
    let failures = compare::parallel::map(&kinds, |&(kind, report)| {
        let [control, bug] = ["0", "1"].map(|bug| run(&program, "detect_leaks=1", &[kind, bug]));
        let is_clean = (control.code, &*control.stderr) == (0, "");
        let first_line = format!("ERROR: DeviceSanitizer: {report}");
        let is_reported = bug.code == 1 && bug.stderr.contains(&first_line);
        (!is_clean || !is_reported).then(|| format!("{kind}: {control}{bug}"))
    });
    let failures = Vec::from_iter(failures.into_iter().flatten());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    let unknown = run(&program, "", &["host-pointer"]);
    assert_eq!((unknown.code, &*unknown.stderr), (0, ""));
}

#[test]
fn bugs_are_reported_and_controls_are_clean() {
    assert_cases_pass(|options, args| run(&CASES, options, args), 14, &[]);
}

#[test]
fn random_sequences_agree_with_the_model() {
    assert_model_agrees(|options, args| run(&CASES, options, args), 8);
}
