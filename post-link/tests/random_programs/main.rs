//! Seeded random programs through `exec --sanitize=bounds`, on the OpenMP host target.

#![cfg(feature = "llvm22")]

mod csmith;
mod edges;

use std::fs;
use std::path::{Path, PathBuf};

use testkit::openmp::Program;
use testkit::seeds;

fn sanitized(flags: &[&str], source: &Path) -> Program {
    let tool = env!("CARGO_BIN_EXE_device-post-link");
    Program::build(tool, &["--sanitize=bounds"], flags, &[source])
}

/// A folder for the sources of one seed. It outlives the test, so that a failure can be studied.
fn folder_for(kind: &str, seed: u64) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{kind}/{seed}"));
    fs::create_dir_all(&folder).unwrap();
    folder
}
