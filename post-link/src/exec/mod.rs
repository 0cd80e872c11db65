//! The `exec` command.

pub mod clang;
pub mod hook;
pub mod icpx;
pub mod runtime_link;

use std::ffi::OsString;
use std::process::ExitCode;

/// The `exec` command.
pub fn run(_args: Vec<OsString>) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this command is not built yet")
}
