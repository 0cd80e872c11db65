//! Compiles the code that registers the passes.

use device_llvm_locate::Llvm;

fn main() {
    println!("cargo::rerun-if-changed=register.cpp");
    cc::Build::new()
        .cpp(true)
        // The plugin takes LLVM and the C++ library from the process that loads it.
        .cpp_link_stdlib(None)
        .debug(false)
        .define("NDEBUG", None)
        .flag("-fno-rtti")
        .flags(&Llvm::for_build_script().cxx_flags)
        .file("register.cpp")
        .compile("device_pass_register");
}
