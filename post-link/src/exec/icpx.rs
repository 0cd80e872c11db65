//! The hook for icpx.

use std::ffi::OsString;
use std::process::ExitCode;

/// The hook for icpx.
pub fn linker_wrapper(_args: Vec<OsString>) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this command is not built yet")
}
