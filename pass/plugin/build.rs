//! Compiles the code that registers the passes.

use device_llvm_locate::Llvm;

fn main() {
    let sources = [
        "register.cpp",
        "kept_ir.cpp",
        "late_loops.cpp",
        "link_guards.cpp",
        "link_options.cpp",
    ];
    for file in sources.iter().chain(&["handover.h"]) {
        println!("cargo::rerun-if-changed={file}");
    }
    Llvm::for_build_script()
        .cxx()
        .files(sources)
        .compile("device_pass_register");
}
