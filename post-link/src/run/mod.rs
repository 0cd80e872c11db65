//! The `run` command: starts a program so that the kernels which it compiles or loads are checked or traced.

mod environment;
pub mod store;

use std::ffi::OsString;
use std::fs;
use std::mem::offset_of;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use runtime_abi::layer::run::{TALLY_VARIABLE, Tally};
use runtime_abi::sanitizer::Plain;

use crate::process::{message, supervise};
use crate::temporary;
use crate::{cli, options};

/// What `run` can check.
#[derive(Clone, Copy, ValueEnum)]
enum Sanitizer {
    /// Check the memory accesses of CUDA kernels
    Bounds,
}

/// Run a program, and check or trace its CUDA kernels
///
/// Kernels that it compiles as it goes are checked, as by Triton, torch.compile and CuPy, and those
/// that were built through `exec`. Child processes are covered.
#[derive(Parser)]
#[command(
    name = "run",
    bin_name = "device-post-link run",
    no_binary_name = true,
    args_override_self = true
)]
pub struct RunArgs {
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_names = ["PROGRAM", "ARG"], num_args = 1..)]
    #[arg(value_hint = clap::ValueHint::CommandWithArguments)]
    command: Vec<OsString>,

    /// Sanitize the device code
    #[arg(long, value_name = "KIND")]
    sanitize: Option<Sanitizer>,

    /// Leave the functions, files and variables listed in FILE unchecked
    #[arg(long = "sanitize-ignorelist", value_name = "FILE")]
    ignore_lists: Vec<PathBuf>,

    /// Write a trace, in whose name %p is the process id
    #[arg(long, value_name = "FILE", num_args = 0..=1, require_equals = true, default_missing_value = "trace-%p.json")]
    trace: Option<PathBuf>,
}

/// Runs the program that `args` name, and returns its exit status or a report's.
pub fn run(args: Vec<OsString>) -> Result<ExitCode> {
    let status = cli::run_subcommand(&args, start);
    supervise::end_by_signal_if_due();
    status
}

fn start(args: RunArgs) -> Result<ExitCode> {
    ensure!(
        args.sanitize.is_some() || args.trace.is_some(),
        "there is nothing to do; put --sanitize=bounds or --trace before the program"
    );
    supervise::defer_signals();
    let (folder, mut command) = (temporary::folder()?, Command::new(&args.command[0]));
    command.args(&args.command[1..]);
    environment::preload(&mut command, folder.path())?;
    environment::set_options(&mut command, args.trace.as_deref())?;
    if args.sanitize.is_none() {
        return supervise::run(&mut command);
    }
    let ignore_lists = args
        .ignore_lists
        .iter()
        .map(std::path::absolute)
        .collect::<Result<_, _>>()?;
    environment::check_kernels(
        &mut command,
        &options::OwnOptions {
            ignore_lists,
            ..Default::default()
        },
    )?;
    let file = folder.path().join("tally");
    temporary::write(&file, &[0; size_of::<Tally>()])?;
    let status = supervise::run(command.env(TALLY_VARIABLE, &file))?;

    let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let field = |offset: usize| bytes.get(offset..).unwrap_or_default();
    let [checked, unchecked] = [offset_of!(Tally, checked), offset_of!(Tally, unchecked)]
        .map(|at| u64::read(field(at)).unwrap_or(0));
    message::note(format_args!(
        "kernel launches: {checked} checked, {unchecked} not checked"
    ));
    Ok(match u8::read(field(offset_of!(Tally, status))) {
        Some(reported @ 1..) => reported.into(),
        _ => status,
    })
}
