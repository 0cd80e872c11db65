//! Finds the tools, inputs and built artifacts that tests use, and runs commands for them.
//!
//! A test that lacks its tool must fail, so every look-up here panics with the fix.
//! `cargo xtask setup` installs all the tools, and `cargo xtask build` makes all the artifacts.

pub mod oneapi;
pub mod openmp;
mod process;
mod rng;
pub mod sanitizer;

use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use device_llvm_locate::Llvm;
pub use process::{Ran, run, succeed};
pub use rng::{Rng, seeds};
pub use tempfile::TempDir;

const INSTALL: &str = "run `cargo xtask setup` to install it";
const BUILD: &str = "run `cargo xtask build` to make it";

/// The root of the checkout.
pub fn root() -> &'static Path {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest
        .ancestors()
        .nth(2)
        .expect("testkit is two levels below the root")
}

/// A file or folder below `test-inputs/`.
pub fn input(relative: &str) -> PathBuf {
    existing(root().join("test-inputs").join(relative), "check the name")
}

/// The number of the first line of an input that holds `text`.
pub fn line_of(relative: &str, text: &str) -> usize {
    let source = std::fs::read_to_string(input(relative)).expect("an input is text");
    let index = source.lines().position(|line| line.contains(text));
    1 + index.unwrap_or_else(|| panic!("{relative} has no {text}"))
}

/// A new empty folder, removed when the value is dropped.
pub fn scratch() -> TempDir {
    tempfile::Builder::new()
        .prefix("dpl-test-")
        .tempdir()
        .expect("cannot create a temporary folder")
}

/// A file or folder in the tool cache, such as `cuda`, `cuda/bin/ptxas` or `cupti-12`.
pub fn cached(relative: &str) -> PathBuf {
    let cache = device_llvm_locate::cache_dir().expect("set HOME or DEVICE_POST_LINK_CACHE");
    existing(cache.join(relative), INSTALL)
}

/// The nvcc of CUDA 12 or 13.
pub fn nvcc(major: u32) -> PathBuf {
    cached(if major == 12 {
        "cuda/bin/nvcc"
    } else {
        "cuda-13/nvidia/cu13/bin/nvcc"
    })
}

/// A file or folder of a system package, such as `/usr/include/eigen3`.
pub fn installed(path: &str) -> PathBuf {
    existing(path.into(), INSTALL)
}

/// The folder with the `bin` and `lib` of LLVM 21 or 22, or the device runtimes (`lib`) of LLVM 19.
pub fn llvm_prefix(major: u32) -> PathBuf {
    static FOUND: [OnceLock<PathBuf>; 2] = [const { OnceLock::new() }; 2];
    let found = match major {
        19 => return cached("llvm-19/usr/lib/llvm-19"),
        21 => &FOUND[0],
        22 => &FOUND[1],
        _ => panic!("the tests have no LLVM {major}"),
    };
    let find =
        || Llvm::find(major).unwrap_or_else(|_| panic!("LLVM {major} is missing; {INSTALL}"));
    found.get_or_init(|| find().prefix).clone()
}

/// A program of LLVM 21 or 22, such as `llvm-dis`, `FileCheck` or (22 only) `clang`.
pub fn llvm_tool(major: u32, name: &str) -> PathBuf {
    let prefix = llvm_prefix(major);
    let utility = prefix.join("libexec/llvm").join(name);
    if utility.exists() {
        utility
    } else {
        existing(prefix.join("bin").join(name), INSTALL)
    }
}

/// Cargo's output folder for the running test or tool, such as `target/debug`.
pub fn artifact_dir() -> PathBuf {
    let program = env::current_exe().expect("cannot find the running program");
    let mut folders = program.ancestors().skip(1);
    folders
        .find(|folder| !folder.ends_with("deps"))
        .expect("a program is in a folder")
        .to_owned()
}

/// A built library or program in [`artifact_dir`].
pub fn artifact(file_name: &str) -> PathBuf {
    existing(artifact_dir().join(file_name), BUILD)
}

/// The build of `device-post-link` for LLVM 21 or 22, as `cargo xtask build` last left it.
pub fn tool(major: u32) -> PathBuf {
    artifact(&format!("device-post-link-llvm{major}"))
}

/// The symbol of a function `__f` whose demangled name doubles 36 times, to terabytes.
pub fn exploding_symbol() -> String {
    let steps = ('0'..='9').chain('A'..='Z');
    let steps: String = steps.map(|step| format!("S_IS{step}_S{step}_E")).collect();
    format!("_Z3__f1AIiiE{steps}")
}

fn existing(path: PathBuf, fix: &str) -> PathBuf {
    assert!(path.exists(), "{} is missing; {fix}", path.display());
    path
}
