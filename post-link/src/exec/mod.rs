//! The `exec` command: runs a compiler with this tool hooked in after its device link.

pub mod clang;
mod command_line;
mod compiler;
pub mod hook;
pub mod icpx;
mod runtime_link;

use std::ffi::OsString;

use std::process::{Command, ExitCode};

use anyhow::{Result, bail};
use clap::Parser;

use crate::cli;
use crate::options::OwnOptions;
use crate::process::{self, supervise};
use command_line::CommandLine;
use compiler::{Compiler, Family};

/// Run icpx, clang or clang++ with this tool hooked in after the device link
///
/// Commands that involve no device code pass through unchanged, so this works as CMake's compiler
/// and linker launcher for a whole project.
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

fn exec(ExecArgs { mut command, own }: ExecArgs) -> Result<ExitCode> {
    let args = command.split_off(1);
    let compiler = Compiler::identify(&command[0], &args)?;
    let status = match &compiler.family {
        Family::Intel { reference } => icpx::run(&own, &compiler.program, reference, args),
        Family::Clang => clang::run(&own, &compiler.program, args),
        Family::Other => pass_through(&compiler, &args),
    };
    supervise::end_by_signal_if_due();
    status
}

/// Becomes a compiler that cannot be hooked, as long as the command has no device code to miss.
fn pass_through(compiler: &Compiler, args: &[OsString]) -> Result<ExitCode> {
    let program = compiler.program.display();
    if CommandLine::read(args).offloads() || compiler.is_only_for_devices() {
        bail!(
            "cannot hook into {program}, and this command builds device code; \
             name icpx, clang or clang++ right after `exec` and its options"
        );
    }
    Err(process::replace_with(
        Command::new(&compiler.program).args(args),
    ))
}
