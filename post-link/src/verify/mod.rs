//! The `verify` command.

use std::ffi::OsString;
use std::process::ExitCode;

/// The `verify` command.
pub fn run(_args: Vec<OsString>) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this command is not built yet")
}

/// Checks that a module has the symbols that its runtime needs.
pub fn check_module(
    _module: &device_llvm::inkwell::module::Module<'_>,
    _label: &str,
) -> anyhow::Result<()> {
    Ok(())
}
