//! Runs that go to Intel's tool.

use crate::{TOOL, Work};
use std::fs;
use std::process::Command;
use testkit::{oneapi, run, succeed};

const REFERENCE: &str = "DEVICE_POST_LINK_REFERENCE";
const ESIMD: &str = "define spir_kernel void @simd() !sycl_explicit_simd !{} { ret void }\n";
const FUTURE: &str =
    "!llvm.ident = !{!0}\n!0 = !{!\"Intel(R) oneAPI DPC++/C++ Compiler 2099.1.0 (2099)\"}\n";

fn demo_with(extra: &str) -> Work {
    Work::with_input(fs::read_to_string(testkit::input("demo.ll")).unwrap() + extra)
}

#[test]
fn esimd_goes_to_the_tool_beside_the_device_libraries_and_is_still_padded() {
    let work = demo_with(ESIMD);
    let mut command =
        work.command("--sanitize=redzones --jobs 2 -split=kernel -split-esimd -lower-esimd");
    let ran = succeed(
        command
            .arg("--device-lib-dir")
            .arg(oneapi::prefix().join("lib")),
    );
    assert!(
        ran.stderr
            .contains("ESIMD needs Intel's own lowering; handing over to"),
        "{ran}"
    );
    assert_eq!(ran.stderr.lines().count(), 1, "{ran}");
    assert_eq!(
        work.text("t.table"),
        "[Code]\nout/t_esimd_0.bc\nout/t_1.bc\nout/t_2.bc\n"
    );
    let image = succeed(
        Command::new(testkit::llvm_tool(21, "llvm-dis"))
            .arg("-o=-")
            .arg(work.path("out/t_2.bc")),
    )
    .stdout;
    assert!(
        image.contains("{ [5 x i8], [27 x i8] }") && !image.contains("@weights"),
        "{image}"
    );
}

#[test]
fn standard_input_reaches_the_other_tool() {
    let work = demo_with(ESIMD);
    let mut command = Command::new(TOOL);
    command
        .args(["-symbols", "-o", "out/t.table"])
        .current_dir(&work.0)
        .env(REFERENCE, oneapi::reference());
    succeed(command.stdin(fs::File::open(work.path("in")).unwrap()));
    assert_eq!(work.text("t_0.sym"), "simd\nset_letter\nset_weight\n");
}

#[test]
fn an_untested_version_is_handed_over_unless_allowed() {
    let work = demo_with(FUTURE);
    let ran = succeed(work.command("-symbols").env(REFERENCE, oneapi::reference()));
    assert!(
        ran.stderr
            .contains("oneAPI 2099.1.0 has not been tested with this tool; handing over"),
        "{ran}"
    );
    assert_eq!(
        succeed(&mut work.command("-symbols --allow-untested-version")).stderr,
        ""
    );
}

#[test]
fn a_sanitizer_that_cannot_be_applied_fails_the_run() {
    for (extra, sanitizer) in [(ESIMD, "bounds"), (FUTURE, "bounds"), (FUTURE, "redzones")] {
        let work = demo_with(extra);
        let ran = run(work
            .command(&format!("--sanitize={sanitizer}"))
            .env(REFERENCE, oneapi::reference()));
        assert!(
            work.refusal(ran)
                .contains(&format!("cannot apply --sanitize={sanitizer}"))
        );
    }
}

#[test]
fn this_tool_is_never_taken_for_intels() {
    let work = demo_with("declare void @_Z33__regcall3____builtin_invoke_simdv()");
    let ourselves = work.path("sycl-post-link");
    std::os::unix::fs::symlink(TOOL, &ourselves).unwrap();
    for variable in [ourselves.as_os_str(), "".as_ref()] {
        let mut command = Command::new(&ourselves);
        command
            .args(["-symbols", "-o", "out/t.table", "in"])
            .current_dir(&work.0);
        let message = work.refusal(run(command
            .env("PATH", work.0.path())
            .env(REFERENCE, variable)));
        assert!(
            message.contains(
                "invoke_simd needs Intel's own lowering, but Intel's sycl-post-link was not found"
            ),
            "{message}"
        );
    }
}
