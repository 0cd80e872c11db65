//! Compiles the code that registers the passes.

use device_llvm_locate::Llvm;

fn main() {
    println!("cargo::rerun-if-changed=register.cpp");
    Llvm::for_build_script()
        .cxx()
        .file("register.cpp")
        .compile("device_pass_register");
}
