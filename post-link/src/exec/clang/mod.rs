//! The hook for clang's OpenMP, CUDA and HIP flows.
//!
//! Clang has no post-link step, so this program stands in for its device linker ([`stand_in`]), and
//! verifies the finished program at the end. Without a sanitizer the build is clang's own, and each
//! object only keeps its IR beside its code. With one, device code stays IR until the link.
//! CUDA and HIP without `-fgpu-rdc` have no device link: there the sanitizer's plugin does it all.

mod bare_marks;
mod checked_link;
mod device_link;
mod direct_link;
mod hidden;
mod kept_ir;
pub mod left_kernels;
mod link_key;
mod link_options;
mod linker_inputs;
mod plain_link;
mod ptxas;
mod stand_in;
mod tools;

pub use stand_in::stand_in;

use super::command_line::CommandLine;
use super::compiler::Compiler;
use super::jobs::{ANSWER_VARIABLE, Jobs};
use super::{finished, runtime_link};
use crate::options::OwnOptions;
use crate::process::{replace_with, supervise};
use crate::{install, sanitize};
use anyhow::{Result, bail, ensure};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

/// Runs clang with the hook in place, and returns its exit status.
pub(super) fn run(own: &OwnOptions, compiler: &Compiler, args: &[OsString]) -> Result<ExitCode> {
    let line = CommandLine::read(args);
    if !line.offloads() && !line.links() {
        return Err(replace_with(compiler.command().args(args)));
    }
    // After a hand-over, the other build has tried this already.
    if env::var_os(ANSWER_VARIABLE).is_none()
        && let Some(status) = direct_link::try_run(own, compiler, args, &line)?
    {
        return Ok(status);
    }
    let jobs = match Jobs::ask(&compiler.program, args) {
        Some(jobs) if jobs.is_empty() => return Err(replace_with(compiler.command().args(args))),
        Some(jobs) => jobs,
        None => return run_rejected(compiler, args),
    };
    if jobs.involves_device_code() && jobs.major != Some(device_llvm::MAJOR) {
        return Err(replace_with(
            Command::new(build_for(&compiler.program, jobs.major)?)
                .envs(jobs.answer().map(|answer| (ANSWER_VARIABLE, answer)))
                .arg("exec")
                .args(own.to_args())
                .args(compiler.words())
                .args(args),
        ));
    }
    let has_plugin = jobs.major == Some(sanitize::PLUGIN_MAJOR);
    if jobs.involves_device_code() {
        ensure!(
            has_plugin || !own.bounds(),
            "--sanitize=bounds cannot check the code of {}; use clang {}",
            compiler.program.display(),
            sanitize::PLUGIN_MAJOR
        );
        sanitize::warn_of_redzones_alone(own);
    }

    supervise::defer_signals();
    let mut command = compiler.command();
    command.env_remove(ANSWER_VARIABLE);
    let hook_dir = device_link::hook(&mut command, own, &jobs, &line)?;
    // Whatever follows `--` is taken for a file.
    let (options, files) = args.split_at(
        args.iter()
            .position(|arg| arg == "--")
            .unwrap_or(args.len()),
    );
    let (mut added, mut kept_ir) = (Vec::new(), None);
    if own.bounds() {
        added = sanitizer_args(own, &jobs, &line)?;
        added.extend(left_kernels::request(&mut command, own, &jobs)?);
    } else if has_plugin && jobs.packs_machine_code() {
        kept_ir = kept_ir::request(
            &mut command,
            &mut added,
            link_options::plugin_options(&jobs),
        )?;
    }
    let links = line.links() && jobs.ends_in_link();
    let loader = links
        .then(|| runtime_link::driver_link_args(own, &line))
        .transpose()?;
    added.extend(loader.iter().flat_map(|loader| loader.args.clone()));
    command.args(options);
    if !added.is_empty() || hook_dir.is_some() {
        // Otherwise our temporary paths would go into the hash. Under a compiler cache it would
        // only narrow the hits.
        let unit_id = jobs.only_unit_id().filter(|_| !compiler.has_launcher());
        command
            .arg("--start-no-unused-arguments")
            .args(unit_id)
            .args(added)
            .arg("--end-no-unused-arguments");
    }
    command.args(files);

    let status = supervise::run(&mut command)?;
    drop((hook_dir, kept_ir, loader));
    let is_dry_run = line.has("-###") || line.has("-fdriver-only");
    let finishes_images =
        links || jobs.linker_wrapper().is_some() || own.bounds() && jobs.compiles_whole_images();
    if let Some(output) = jobs
        .output()
        .filter(|_| status == ExitCode::SUCCESS && finishes_images && !is_dry_run)
    {
        let build = finished::Build {
            compiled: jobs.compiles_device_code(),
            linked: links,
            device_linked: jobs.linker_wrapper().is_some() || jobs.hip_linker().is_some(),
        };
        finished::check_or_remove(output, own, build)?;
    }
    Ok(status)
}

/// Runs a command that the driver would not describe. It explains its own objection best.
fn run_rejected(compiler: &Compiler, args: &[OsString]) -> Result<ExitCode> {
    let status = supervise::run(compiler.command().args(args))?;
    ensure!(
        status != ExitCode::SUCCESS,
        "cannot hook into {}, as it fails when given -###; name clang itself rather than a wrapper",
        compiler.program.display()
    );
    Ok(status)
}

fn build_for(compiler: &Path, major: Option<u32>) -> Result<PathBuf> {
    match major {
        Some(major) if install::BUILDS.contains(&major) => install::build_for(major),
        _ => bail!(
            "cannot hook into {}, which is {}; use clang 22, or build without `exec` and run `verify` on the result",
            compiler.display(),
            major.map_or_else(
                || "of no known version".to_owned(),
                |major| format!("clang {major}")
            ),
        ),
    }
}

/// The flags that add the checks, and keep device code as bitcode until the link.
fn sanitizer_args(own: &OwnOptions, jobs: &Jobs, line: &CommandLine) -> Result<Vec<OsString>> {
    ensure!(
        !jobs.mentions("-foffload-via-llvm")
            && !line.is_on("-foffload-via-llvm", "-fno-offload-via-llvm"),
        "--sanitize=bounds cannot collect reports from kernels that -foffload-via-llvm launches; \
         remove that flag, or build without the sanitizer"
    );
    let (mut args, mut plugin_options) = (Vec::new(), Vec::new());
    // Whoever asks for device code alone expects PTX or machine code, and links none of it here.
    let is_device_only = line.has("--offload-device-only") || line.has("--cuda-device-only");
    if jobs.involves_device_code() && !jobs.compiles_whole_images() && !is_device_only {
        ensure!(
            !(jobs.compiles_cuda() && line.has("--no-offload-new-driver")),
            "cannot hook into relocatable CUDA with --no-offload-new-driver, which leaves the device link \
             to nvlink; remove that flag"
        );
        // This also overrides -foffload-lto=thin, which never makes one linked module.
        args.push("-foffload-lto".into());
        plugin_options = link_options::plugin_options(jobs);
        // The driver no longer runs ptxas, and would call the options for it unused.
        if line
            .words
            .iter()
            .any(|word| word.as_encoded_bytes().starts_with(b"-Xcuda-ptxas"))
        {
            args.push("-Wno-unused-command-line-argument".into());
        }
    }
    if jobs.compiles_device_code() {
        args.extend(sanitize::clang_args(
            own,
            jobs.fuller_debug_level(),
            plugin_options,
        )?);
    }
    Ok(args)
}
