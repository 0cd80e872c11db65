//! Child processes: the guard that turns a crash into a message, and the workers.

mod guard;
mod sys;

pub use guard::{Outputs, guarded, guarded_with_outputs, read_module};
pub use sys::{exit_now, inherited_jobserver};

use std::io::Write;

/// Prints an error with its causes on standard error.
pub fn print_error(error: &anyhow::Error) {
    print_message(format_args!("device-post-link: error: {error:#}"));
}

/// Prints a line on standard error in one write, and carries on if that is closed.
pub fn print_message(message: impl std::fmt::Display) {
    _ = std::io::stderr().write_all(format!("{message}\n").as_bytes());
}
