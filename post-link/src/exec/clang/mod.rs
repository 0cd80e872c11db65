//! The hook for clang.

use std::ffi::OsString;
use std::process::ExitCode;

/// The hook for clang.
pub fn stand_in(_name: &str, _args: Vec<OsString>) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this command is not built yet")
}
