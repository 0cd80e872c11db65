//! The hook for `--offload-new-driver`, under which one program runs the whole device link.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result};

use super::back_ends;
use crate::cache::back_end;
use crate::exec::command_line::CommandLine;
use crate::exec::hook::{self, HookDir};
use crate::install::{self, POST_LINK, REFERENCE_VARIABLE};
use crate::process::supervise;

/// That program.
pub const LINKER_WRAPPER: &str = "clang-linker-wrapper";

/// Stands in for `clang-linker-wrapper`, which only looks for tools beside its own file.
///
/// So the real one runs from a temporary folder, among links to its toolchain and to this program.
pub fn linker_wrapper(args: Vec<OsString>) -> Result<ExitCode> {
    let status = run_linker_wrapper(&args);
    supervise::end_by_signal_if_due();
    status
}

fn run_linker_wrapper(args: &[OsString]) -> Result<ExitCode> {
    let tools = toolchain_folder(args).with_context(|| {
        format!(
            "cannot find the toolchain's {LINKER_WRAPPER}; run the compiler through `device-post-link exec`, \
             or set {REFERENCE_VARIABLE} to the toolchain's {POST_LINK}"
        )
    })?;
    let hooks = HookDir::new(&[POST_LINK])?;
    let mut command = Command::new(hooks.path().join(LINKER_WRAPPER));
    if hook::own_options()?.cache.is_some() {
        let find = |name: &&str| {
            which::which(tools.join(name))
                .or_else(|_| which::which(name))
                .ok()
        };
        back_ends::hook(
            &mut command,
            &hooks,
            &Vec::from_iter(back_end::NAMES.iter().filter_map(find)),
        )?;
    }
    mirror(&tools, hooks.path()).with_context(|| {
        format!(
            "cannot mirror {} in {}; set TMPDIR to a folder with room for {LINKER_WRAPPER}",
            tools.display(),
            hooks.path().display()
        )
    })?;
    command
        .args(args)
        .env(REFERENCE_VARIABLE, tools.join(POST_LINK));
    supervise::run(&mut command)
        .context("if TMPDIR does not allow programs to run, set it to a folder that does")
}

/// The folder of the driver's tools: from `exec`, or else from the place of the device libraries.
fn toolchain_folder(args: &[OsString]) -> Option<PathBuf> {
    let from_exec =
        env::var_os(REFERENCE_VARIABLE).map(|reference| Path::new(&reference).with_file_name(""));
    let line = CommandLine::read(args);
    let libraries = line.words.iter().filter_map(|word| {
        word.as_bytes()
            .strip_prefix(b"-sycl-device-library-location=")
    });
    let from_libraries = libraries.flat_map(|folder| {
        ["../bin/compiler", "../bin"].map(|tools| Path::new(OsStr::from_bytes(folder)).join(tools))
    });
    let program = install::program().ok();
    let has_the_real_one = |folder: &PathBuf| {
        fs::canonicalize(folder.join(LINKER_WRAPPER)).is_ok_and(|file| Some(file) != program)
    };
    from_exec
        .into_iter()
        .chain(from_libraries)
        .find(has_the_real_one)
        .and_then(|folder| fs::canonicalize(folder).ok())
}

fn mirror(tools: &Path, mirror: &Path) -> std::io::Result<()> {
    for entry in fs::read_dir(tools)? {
        let (name, link) =
            entry.map(|entry| (entry.file_name(), mirror.join(entry.file_name())))?;
        if name == LINKER_WRAPPER {
            // It resolves a symbolic link to find its own folder.
            let file = fs::canonicalize(tools.join(name))?;
            fs::hard_link(&file, &link).or_else(|_| fs::copy(&file, &link).map(drop))?;
        } else if !link.is_symlink() {
            symlink(tools.join(name), link)?;
        }
    }
    Ok(())
}
