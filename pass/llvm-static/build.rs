//! Tells cargo which static libraries to link.

use device_llvm_locate::Llvm;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, os};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let llvm = Llvm::for_build_script();
    // The archives are linked into a folder of their own. Searching a conda `lib` folder instead
    // would also pick up its libstdc++, which is newer than the system's.
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rustc-link-search=native={}", folder.display());
    for archive in &llvm.archives {
        link(&llvm.lib_dir.join(archive), archive, &folder)?;
    }
    for archive in ["libz.a", "libzstd.a"] {
        // LLVM refers to these only in code that the tool does not reach on every version.
        let beside_llvm = Some(llvm.lib_dir.join(archive)).filter(|path| path.exists());
        if let Some(path) = beside_llvm.or_else(|| in_system(archive)) {
            link(&path, archive, &folder)?;
        }
    }
    // A static C++ library saves the dynamic loader's time at every start.
    match in_system("libstdc++.a") {
        Some(path) => link(&path, "libstdc++.a", &folder)?,
        None => println!("cargo::rustc-link-lib=dylib=stdc++"),
    }
    Ok(())
}

fn in_system(archive: &str) -> Option<PathBuf> {
    let compiler = env::var_os("CXX").unwrap_or_else(|| "c++".into());
    let output = Command::new(compiler)
        .arg(format!("-print-file-name={archive}"))
        .output()
        .ok()?;
    let path = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim());
    path.is_absolute().then_some(path)
}

fn link(path: &Path, archive: &str, folder: &Path) -> Result<(), Box<dyn Error>> {
    let link = folder.join(archive);
    if link.is_symlink() {
        fs::remove_file(&link)?;
    }
    os::unix::fs::symlink(path, link)?;
    println!("cargo::rustc-link-lib=static:-bundle,+verbatim={archive}");
    Ok(())
}
