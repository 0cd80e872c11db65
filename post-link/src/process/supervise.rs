//! Runs a compiler as a child, so that its temporary hooks can be removed when it ends.
//!
//! To whoever started `exec`, the pair acts as the compiler alone would: a signal that ends a build
//! reaches the compiler, and a signal that ended the compiler ends `exec` too, after the clean-up.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{Context, Result};

use super::signals::{self, Deferral, Stop, Watch};
use super::sys::forbid_core_dump;

/// Runs `command` to its end, and returns its exit status.
pub fn run(command: &mut Command) -> Result<ExitCode> {
    status(command).map(exit_code)
}

/// The same, with the status as the system gave it.
pub fn status(command: &mut Command) -> Result<ExitStatus> {
    defer_signals();
    let program = command.get_program().display().to_string();
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run {program}"))?;
    let watch = Watch::start(child.id().cast_signed(), Stop::PassOn);
    let status = child.wait();
    drop(watch);

    let status = status.with_context(|| format!("cannot wait for {program}"))?;
    if let Some(signal) = status.signal() {
        signals::set_due(signal);
    }
    Ok(status)
}

/// The exit status that passes a child's on.
pub fn exit_code(status: ExitStatus) -> ExitCode {
    status
        .code()
        .and_then(|code| u8::try_from(code).ok())
        .map_or(ExitCode::FAILURE, ExitCode::from)
}

/// Holds back the signals that end a build until [`end_by_signal_if_due`].
///
/// A signal that this process was told to ignore, as by `nohup`, stays ignored.
pub fn defer_signals() {
    std::mem::forget(Deferral::start());
}

/// Ends this process by the signal that was held back or that ended the child, if there was one.
pub fn end_by_signal_if_due() {
    if let Some(signal) = signals::due() {
        // A core dump of this process would replace the compiler's.
        forbid_core_dump();
        signals::end_by(signal);
    }
}
