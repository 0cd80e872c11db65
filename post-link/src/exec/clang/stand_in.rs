//! Stands in for clang's device linker, and verifies the image that comes out.

use super::linker_inputs::LinkerArgs;
use super::{checked_link, plain_link, tools};
use crate::exec::command_line::CommandLine;
use crate::exec::{finished, hook};
use crate::options::OwnOptions;
use crate::process::supervise;
use anyhow::Result;
use std::ffi::OsString;
use std::process::{Command, ExitCode};

/// Does the job of the linker `name`, with verification and, if asked for, the sanitizer.
pub fn stand_in(name: &str, args: Vec<OsString>) -> Result<ExitCode> {
    let own = OwnOptions::from_args(hook::post_link_args(Vec::new())?)?;
    supervise::defer_signals();
    let status = link(name, args, &own);
    supervise::end_by_signal_if_due();
    status
}

fn link(name: &str, args: Vec<OsString>, own: &OwnOptions) -> Result<ExitCode> {
    let inputs = LinkerArgs::read(CommandLine::read(&args).words);
    let Some(output) = inputs.output().map(ToOwned::to_owned) else {
        return supervise::run(Command::new(tools::find(name)?).args(&args));
    };
    let (label, folder) = (inputs.label(), hook::temporary_folder()?);
    let status = if own.bounds() {
        checked_link::link(name, inputs, folder.path(), own)?
    } else {
        plain_link::link(name, args, &inputs, folder.path(), own)?
    };
    if status == ExitCode::SUCCESS {
        finished::check_image(&output, &label, own)?;
    }
    Ok(status)
}
