//! Compiles the C++ shim.

use device_llvm_locate::Llvm;
use std::{fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=shim");

    let mut sources = Vec::new();
    for entry in fs::read_dir("shim")? {
        sources.push(entry?.path());
    }
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "cpp"));
    sources.sort();
    Llvm::for_build_script()
        .cxx()
        .files(sources)
        .compile("device_llvm_shim");
    Ok(())
}
