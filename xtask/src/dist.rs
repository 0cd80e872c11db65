//! Assembles the relocatable folder, its tarball and its Python wheel.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{self, Profile, TOOL};
use crate::{setup, shell};

/// The shared libraries that the tool looks for in `lib`.
const LIBRARIES: [&str; 3] = [
    "libdevice_sanitizer_stand_in.so",
    "libdevice_sanitizer_layer.so",
    "libdevice_sanitizer_pass.so",
];

/// Builds everything, and leaves `device-post-link/`, its tarball and its wheel in `output`.
pub fn run(profile: Profile, output: &Path) -> Result<()> {
    setup::llvm(21)?;
    setup::llvm(22)?;
    cargo::build_everything(profile)?;
    let tarball = output.join(format!(
        "{TOOL}-{}-{}-linux.tar.gz",
        env!("CARGO_PKG_VERSION"),
        std::env::consts::ARCH
    ));
    shell::step("Package", || {
        assemble(profile, &output.join(TOOL))?;
        let mut tar = Command::new("tar");
        tar.args([
            "--create",
            "--gzip",
            "--sort=name",
            "--owner=0",
            "--group=0",
            "--numeric-owner",
        ]);
        shell::run(
            tar.arg("--file")
                .arg(&tarball)
                .arg("--directory")
                .arg(output)
                .arg(TOOL),
        )
    })?;
    println!("{}\n{}", output.join(TOOL).display(), tarball.display());
    shell::run(
        Command::new("python3")
            .arg(testkit::root().join("xtask/wheel.py"))
            .arg(output.join(TOOL))
            .arg(env!("CARGO_PKG_VERSION"))
            .arg(output),
    )
}

fn assemble(profile: Profile, folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for part in ["bin", "lib", "libexec/device-post-link"] {
        fs::create_dir_all(folder.join(part))?;
    }
    copy_stripped(&profile.tool(21), &folder.join("bin").join(TOOL))?;
    copy_stripped(
        &profile.tool(22),
        &folder.join(format!("bin/{TOOL}-llvm22")),
    )?;
    symlink(TOOL, folder.join(format!("bin/{TOOL}-llvm21")))?;
    for library in LIBRARIES {
        copy_stripped(
            &profile.folder().join(library),
            &folder.join("lib").join(library),
        )?;
    }
    // A folder to name in `icpx -B`.
    for name in ["sycl-post-link", "clang-linker-wrapper"] {
        symlink(
            format!("../../bin/{TOOL}"),
            folder.join("libexec/device-post-link").join(name),
        )?;
    }

    let root = testkit::root();
    copy_files(&root.join("runtime-abi/include"), &folder.join("include"))?;
    copy_files(&root.join("docs"), &folder.join("docs"))?;
    for name in ["README.md", "LICENSE"] {
        fs::copy(root.join(name), folder.join(name))
            .with_context(|| format!("cannot copy {name}"))?;
    }
    shell::run(Command::new(profile.folder().join("examples/manual")).arg(folder.join("share")))
}

/// Keeps the symbols that a backtrace needs.
fn copy_stripped(from: &Path, to: &Path) -> Result<()> {
    shell::run(
        Command::new("strip")
            .arg("--strip-debug")
            .arg("-o")
            .arg(to)
            .arg(from),
    )
}

fn copy_files(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from).with_context(|| format!("cannot list {}", from.display()))? {
        let entry = entry?;
        fs::copy(entry.path(), to.join(entry.file_name()))?;
    }
    Ok(())
}
