//! CUDA's blocks, streams and graphs, with real kernels on a simulated device.

use std::sync::LazyLock;

use crate::heap_cases::{assert_cases_pass, assert_model_agrees};
use crate::simulated::Program;

static PROGRAM: LazyLock<Program> =
    LazyLock::new(|| Program::build(&testkit::input("heap/cuda.cu")));

const ONLY_ON_A_GPU: [&str; 3] = ["flood", "copy_a_box", "edited_node"];

#[test]
fn bugs_are_reported_and_controls_are_clean() {
    assert_cases_pass(
        |options, args| PROGRAM.run(options, args),
        40,
        &ONLY_ON_A_GPU,
    );
}

#[test]
fn so_it_is_under_nvcc() {
    let program = Program::build_with_nvcc(&testkit::input("heap/cuda.cu"));
    assert_cases_pass(
        |options, args| program.run(options, args),
        40,
        &ONLY_ON_A_GPU,
    );
    assert_model_agrees(|options, args| program.run(options, args), 8);
}

#[test]
fn random_sequences_agree_with_the_model() {
    assert_model_agrees(|options, args| PROGRAM.run(options, args), 24);
}

#[test]
fn memory_does_not_grow_once_the_quarantine_is_full() {
    let ran = PROGRAM.run("quarantine_size_mb=1", &["growth", "200000"]);
    let kib: i64 = ran.stdout.trim().parse().unwrap();
    assert!(ran.code == 0 && kib < 512, "{ran}");
}

#[test]
fn checked_objects_keep_their_checks_in_a_link_for_tracing() {
    let program = Program::link_from_nvcc(&testkit::input("install/overflow.cu"), "--trace");
    for options in ["", "halt_on_error=0"] {
        let ran = program.run(options, &[]);
        assert!(
            ran.code == 1 && ran.stderr.contains("variable 'table'"),
            "{ran}"
        );
    }
}
