//! Compiles the loader into one position-independent object, which the library embeds.

use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    let include = "../../runtime-abi/include";
    println!("cargo::rerun-if-changed=c");
    println!("cargo::rerun-if-changed={include}");
    let objects = cc::Build::new()
        .file("c/loader.c")
        .include(include)
        .std("c11")
        .opt_level_str("s")
        .debug(false)
        .pic(true)
        .flag("-fno-lto")
        .compile_intermediates();
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    std::fs::copy(&objects[0], out.join("loader.o")).map(drop)
}
