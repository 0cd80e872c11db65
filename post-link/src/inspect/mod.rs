//! The `inspect` command.

use std::ffi::OsString;
use std::process::ExitCode;

/// The `inspect` command.
pub fn run(_args: Vec<OsString>) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this command is not built yet")
}
