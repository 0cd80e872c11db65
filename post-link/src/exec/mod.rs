//! The `exec` command: runs a compiler with this tool hooked in after its device link.

pub mod clang;
mod command_line;
mod compiler;
mod counts;
mod finished;
pub mod hook;
pub mod icpx;
mod jobs;
pub mod nvcc;
mod response_files;
mod runtime_link;
mod stray_sycl;

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail};
use clap::Parser;

use crate::options::OwnOptions;
use crate::process::{self, supervise};
use crate::{cli, install};
use command_line::CommandLine;
use compiler::{Compiler, Family};

/// Run icpx, clang, clang++ or nvcc with this tool hooked in after the device link
///
/// It can go before every command of a project, as CMake's compiler and linker launcher. One with no
/// device code is unchanged, except that --sanitize=bounds and --trace add a small loader to a link.
#[derive(Parser)]
#[command(
    name = "exec",
    bin_name = "device-post-link exec",
    no_binary_name = true,
    args_override_self = true
)]
pub struct ExecArgs {
    /// The compiler and its arguments
    #[arg(required = true, trailing_var_arg = true, value_names = ["COMPILER", "ARG"], num_args = 1..)]
    #[arg(value_hint = clap::ValueHint::CommandWithArguments)]
    command: Vec<OsString>,

    #[command(flatten)]
    own: OwnOptions,
}

/// Runs the compiler that `args` name, and returns its exit status.
pub fn run(args: Vec<OsString>) -> Result<ExitCode> {
    cli::run_subcommand(&args, exec)
}

fn exec(ExecArgs { command, mut own }: ExecArgs) -> Result<ExitCode> {
    if !own.ignore_lists.is_empty() && !own.bounds() {
        process::message::warning("an ignore list has no effect without --sanitize=bounds");
    }
    // A tool may run in another folder.
    if let Some(Some(folder)) = &mut own.cache {
        *folder = std::path::absolute(&folder).context("cannot find the folder of --cache")?;
    }
    let status = run_compiler(command, &own);
    supervise::end_by_signal_if_due();
    status
}

fn run_compiler(mut args: Vec<OsString>, own: &OwnOptions) -> Result<ExitCode> {
    // The rest may replace its process, so it runs in a child while this one holds the files.
    if let Some(_saved) = response_files::save_pipes(&mut args[1..])? {
        let mut again = Command::new(install::program()?);
        return supervise::run(again.arg("exec").args(own.to_args()).args(args));
    }
    let jobserver = process::inherited_jobserver();
    let compiler = Compiler::take_from(&mut args)?;
    if !own.sanitize.is_empty() && !matches!(compiler.family, Family::Intel { .. }) {
        stray_sycl::warn(&stray_sycl::inputs(&CommandLine::read(&args)));
    }
    match &compiler.family {
        Family::Intel { reference } => icpx::run(own, &compiler, reference, args, jobserver),
        Family::Clang => clang::run(own, &compiler, &args),
        Family::Nvcc => nvcc::run(own, &compiler, &args),
        Family::Other => pass_through(own, &compiler, &args),
    }
}

/// Becomes a compiler that cannot be hooked, as long as the command has no device code to miss.
fn pass_through(own: &OwnOptions, compiler: &Compiler, args: &[OsString]) -> Result<ExitCode> {
    let program = compiler
        .launcher
        .as_ref()
        .unwrap_or(&compiler.program)
        .display();
    let line = CommandLine::read(args);
    if line.offloads() || compiler.is_only_for_devices() {
        bail!(
            "cannot hook into {program}, and this command builds device code; \
             name icpx, clang, clang++ or nvcc right after `exec` and its options"
        );
    }
    if let Some(option) = line
        .gcc_offload_option()
        .filter(|_| !own.sanitize.is_empty())
    {
        bail!(
            "cannot sanitize the device code that {} builds with {}; \
             use clang or icpx, or build without --sanitize",
            compiler.program.display(),
            option.display()
        );
    }
    if (own.bounds() || own.trace) && runtime_link::links_cuda(&line) {
        return nvcc::link_with_host_compiler(own, compiler, args, &line);
    }
    Err(process::replace_with(compiler.command().args(args)))
}
