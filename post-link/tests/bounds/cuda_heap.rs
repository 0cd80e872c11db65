//! CUDA's blocks, streams and graphs, with real kernels on a simulated device.

use std::sync::LazyLock;

use crate::heap_cases::{assert_cases_pass, assert_model_agrees};
use crate::simulated::Program;

static PROGRAM: LazyLock<Program> =
    LazyLock::new(|| Program::build(&testkit::input("heap/cuda.cu")));

#[test]
fn bugs_are_reported_and_controls_are_clean() {
    let only_on_a_gpu = ["flood", "copy_a_box", "edited_node"];
    assert_cases_pass(
        |options, args| PROGRAM.run(options, args),
        40,
        &only_on_a_gpu,
    );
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
