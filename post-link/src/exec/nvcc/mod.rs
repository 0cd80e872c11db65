//! The hook for nvcc, which finds this program as its `cicc`: the tool that writes PTX.
//!
//! nvcc still runs every step. It is given the settings of its profile, but for the folder of that tool.

mod cicc;
mod steps;

pub use cicc::stand_in;

use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::command_line::CommandLine;
use super::compiler::Compiler;
use super::hook::{self, HookDir};
use super::{finished, runtime_link};
use crate::options::OwnOptions;
use crate::process::{replace_with, supervise};
use crate::sanitize;
use steps::Steps;

/// Runs nvcc with the hook in place, and returns its exit status.
pub(super) fn run(own: &OwnOptions, compiler: &Compiler, args: &[OsString]) -> Result<ExitCode> {
    let mut command = compiler.command();
    command.args(args);
    let is_dry_run = args.iter().any(|arg| arg == "--dryrun" || arg == "-dryrun");
    let Some(steps) = Steps::ask(&compiler.program, args) else {
        let status = supervise::run(&mut command)?;
        ensure!(
            status != ExitCode::SUCCESS,
            "cannot hook into {}, as it fails when given --dryrun; name nvcc itself rather than a wrapper",
            compiler.program.display()
        );
        return Ok(status);
    };
    if is_dry_run || steps.compiles() == 0 && !steps.links() && !steps.has_link_time_optimisation()
    {
        return Err(replace_with(&mut command));
    }
    sanitize::warn_of_redzones_alone(own);
    supervise::defer_signals();
    let mut hook_dir = None;
    if own.bounds() {
        ensure!(
            !steps.has_link_time_optimisation(),
            "--sanitize=bounds cannot check code for -dlto, lto_ targets or OptiX, which nvcc does not make from PTX; \
             remove that option, or build without the sanitizer"
        );
        sanitize::vet_ignore_lists(own)?;
    }
    if own.bounds() && steps.compiles() != 0 {
        let folder = hook_dir.insert(HookDir::new(&["cicc"])?).path();
        let setting = |name| {
            steps.setting(name).with_context(|| {
                format!(
                    "cannot hook into {}, whose profile sets no {name}; use CUDA 12 or 13",
                    compiler.program.display()
                )
            })
        };
        command
            .envs(steps.settings())
            .env("CICC_PATH", folder)
            .env(cicc::REAL_VARIABLE, setting("CICC_PATH")?);
        command
            .env(hook::OPTIONS_VARIABLE, hook::encode_options(own)?)
            .env(cicc::PTXAS_VARIABLE, steps.ptxas_options());
        // The definition has no use but to tell a compiler cache what else the result depends on.
        command.args([
            "--dont-use-profile",
            &format!("-D__DEVSAN_KEY__={}", sanitize::fingerprint(own)?),
            "-ldir",
        ]);
        command.arg(setting("NVVMIR_LIBRARY_DIR")?);
    }
    let loader = steps
        .links()
        .then(|| runtime_link::nvcc_link_args(own, steps.link_words()))
        .transpose()?;
    let status = supervise::run(command.args(loader.iter().flat_map(|loader| &loader.args)))?;
    if status != ExitCode::SUCCESS {
        return Ok(status);
    }
    // A compiler cache may have had the result, and its output is verified all the same.
    if hook_dir.is_some_and(|folder| cicc::calls(folder.path()) < steps.compiles())
        && !compiler.has_launcher()
    {
        steps
            .outputs()
            .for_each(|output| _ = fs::remove_file(output));
        anyhow::bail!(
            "{} did not run the sanitizer's cicc, so its code would be unchecked; use nvcc of CUDA 12 or 13, and no wrapper that sets CICC_PATH",
            compiler.program.display()
        );
    }
    if own.bounds() {
        for file in steps.dependency_files() {
            add_dependencies(file, &own.ignore_lists)
                .with_context(|| format!("cannot add the ignore lists to {}", file.display()))?;
        }
    }
    let build = finished::Build {
        compiled: own.bounds() && steps.compiles() != 0,
        linked: steps.links(),
        device_linked: true,
    };
    steps
        .outputs()
        .try_for_each(|output| finished::check_or_remove(output, own, build))?;
    Ok(status)
}

/// Puts `files` at the end of the first rule that make is to read.
fn add_dependencies(rules: &Path, files: &[PathBuf]) -> std::io::Result<()> {
    if files.is_empty() || !rules.is_file() {
        return Ok(());
    }
    let (mut text, mut more) = (fs::read(rules)?, Vec::new());
    for file in files {
        more.push(b' ');
        for &byte in path::absolute(file)?.as_os_str().as_bytes() {
            match byte {
                b' ' | b'#' => more.extend([b'\\', byte]),
                b'$' => more.extend(b"$$"),
                _ => more.push(byte),
            }
        }
    }
    let end = text
        .windows(2)
        .position(|pair| pair[0] != b'\\' && pair[1] == b'\n');
    let end = end.map_or(text.len(), |before| before + 1);
    text.splice(end..end, more);
    fs::write(rules, text)
}

/// Has a host compiler link the objects of nvcc with the loader.
pub(super) fn link_with_host_compiler(
    own: &OwnOptions,
    compiler: &Compiler,
    args: &[OsString],
    line: &CommandLine,
) -> Result<ExitCode> {
    supervise::defer_signals();
    let loader = runtime_link::link_args(own, &line.words)?;
    let status = supervise::run(compiler.command().args(args).args(&loader.args))?;
    if status == ExitCode::SUCCESS {
        let output = line
            .words
            .windows(2)
            .rfind(|pair| pair[0] == "-o")
            .map(|pair| pair[1].as_os_str());
        let joined = line
            .words
            .iter()
            .filter_map(|word| word.to_str()?.strip_prefix("-o"))
            .next_back()
            .map(std::ffi::OsStr::new);
        let build = finished::Build {
            compiled: false,
            linked: true,
            device_linked: true,
        };
        finished::check_or_remove(
            output.or(joined).unwrap_or("a.out".as_ref()).as_ref(),
            own,
            build,
        )?;
    }
    Ok(status)
}
