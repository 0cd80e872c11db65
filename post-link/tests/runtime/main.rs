//! The loader and the layer in real programs from `exec`: reports, traces and several loaders.

#[cfg(feature = "llvm22")]
mod openmp;
#[cfg(feature = "llvm21")]
mod sycl;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use testkit::Ran;

const TOOL: &str = env!("CARGO_BIN_EXE_device-post-link");

fn source(name: &str) -> PathBuf {
    testkit::input("runtime").join(name)
}

/// The line of a source file that ends with a comment.
fn line_of(name: &str, comment: &str) -> usize {
    let text = fs::read_to_string(source(name)).unwrap();
    1 + text
        .lines()
        .position(|line| line.ends_with(comment))
        .unwrap()
}

/// The exit status, standard output, and the number of reports.
fn outcome(ran: &Ran) -> (i32, &str, usize) {
    let first_line = "ERROR: DeviceSanitizer: out-of-bounds-access";
    (
        ran.code,
        &ran.stdout,
        ran.stderr.matches(first_line).count(),
    )
}

/// The events of one category in a folder's `trace.json`.
fn events(folder: &Path, category: &str) -> Vec<Value> {
    let trace: Value =
        serde_json::from_slice(&fs::read(folder.join("trace.json")).unwrap()).unwrap();
    let all = trace["traceEvents"].as_array().unwrap().iter();
    all.filter(|event| event["cat"] == category)
        .cloned()
        .collect()
}
