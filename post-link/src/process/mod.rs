//! Child processes: the guard that turns a crash into a message, and the workers.

mod guard;
pub mod progress;
mod sys;
pub mod workers;

pub use guard::{Outputs, guarded, guarded_with_outputs, read_module};
pub use sys::{die_with_parent, exit_now, inherited_jobserver};

use std::io::Write;

/// Prints an error with its causes on standard error.
pub fn print_error(error: &anyhow::Error) {
    print_message(format_args!("device-post-link: error: {error:#}"));
}

/// Prints a line on standard error in one write, and carries on if that is closed.
pub fn print_message(message: impl std::fmt::Display) {
    _ = std::io::stderr().write_all(format!("{}{message}\n", progress::line_start()).as_bytes());
}

/// The process that started this tool. Call it once before forking, so that children know it too.
pub fn caller_id() -> u32 {
    static CALLER: std::sync::OnceLock<u32> = std::sync::OnceLock::new();
    *CALLER.get_or_init(std::os::unix::process::parent_id)
}
