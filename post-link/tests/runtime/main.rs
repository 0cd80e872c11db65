//! The loader and the layer in real programs from `exec`: reports, traces and several loaders.

#[cfg(feature = "llvm22")]
mod openmp;
#[cfg(feature = "llvm21")]
mod sycl;

use std::path::{Path, PathBuf};
use std::process::Command;

use testkit::Ran;
use testkit::sanitizer::outcome;

const TOOL: &str = env!("CARGO_BIN_EXE_device-post-link");

fn source(name: &str) -> PathBuf {
    testkit::input("runtime").join(name)
}

/// Builds `a.out`, a program with no device code that calls the libraries named in its arguments.
fn build_caller(folder: &Path) {
    testkit::succeed(
        Command::new("cc")
            .current_dir(folder)
            .arg(source("call_libraries.c"))
            .arg("-ldl"),
    );
}

/// Requires a run to the end, with two reports that one summary counts.
#[track_caller]
fn assert_two_reports_in_one_log(ran: &Ran) {
    assert_eq!(outcome(ran), (1, "done\n", 2), "{ran}");
    assert!(
        ran.stderr
            .ends_with("SUMMARY: DeviceSanitizer: 2 reports\n"),
        "{ran}"
    );
}
