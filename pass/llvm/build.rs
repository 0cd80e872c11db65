//! Compiles the C++ shim.

use device_llvm_locate::Llvm;
use std::{fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=shim");
    let llvm = Llvm::for_build_script();
    let mut sources = Vec::new();
    for entry in fs::read_dir("shim")? {
        sources.push(entry?.path());
    }
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "cpp"));
    sources.sort();
    cc::Build::new()
        .cpp(true)
        // The executable links the C++ library through `device-llvm-static`; a plugin's host has it.
        .cpp_link_stdlib(None)
        .debug(false)
        .define("NDEBUG", None)
        .flag("-fno-rtti")
        .flags(&llvm.cxx_flags)
        .files(sources)
        .compile("device_llvm_shim");
    Ok(())
}
