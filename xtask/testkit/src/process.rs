//! Runs a command to its end, and keeps what it printed.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

/// A finished command. Its `Display` form suits a failed assertion.
#[derive(Clone, Debug)]
pub struct Ran {
    /// The exit status, or 128 plus the number of the signal that ended the command.
    pub code: i32,
    /// Standard output.
    pub stdout: String,
    /// Standard error.
    pub stderr: String,
}

/// Runs `command`, whatever its exit status.
#[track_caller]
pub fn run(command: &mut Command) -> Ran {
    match command.output() {
        Ok(output) => output.into(),
        Err(error) => panic!("cannot run {command:?}: {error}"),
    }
}

impl From<Output> for Ran {
    fn from(
        Output {
            status,
            stdout,
            stderr,
        }: Output,
    ) -> Self {
        Self {
            code: status
                .code()
                .unwrap_or_else(|| 128 + status.signal().unwrap_or(0)),
            stdout: String::from_utf8_lossy(&stdout).into_owned(),
            stderr: String::from_utf8_lossy(&stderr).into_owned(),
        }
    }
}

/// Runs `command`, and panics with its output unless it succeeds.
#[track_caller]
pub fn succeed(command: &mut Command) -> Ran {
    let ran = run(command);
    assert!(ran.code == 0, "{command:?} failed\n{ran}");
    ran
}

impl fmt::Display for Ran {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            code,
            stdout,
            stderr,
        } = self;
        write!(
            out,
            "exit status {code}\n--- stdout\n{stdout}--- stderr\n{stderr}"
        )
    }
}
