//! Processes: the guard that turns a crash into a message, the workers, the programs that `exec`
//! runs, and the standard error that they all share. Unsafe code is in `sys` and `signals`.

mod capture;
mod guard;
pub mod message;
mod pool;
pub mod progress;
mod signals;
pub mod supervise;
mod sys;
pub mod timing;
mod tokens;
pub mod workers;

pub use capture::{Messages, Ran, capture};
pub use guard::{Interrupted, Outputs, guarded, guarded_with_outputs, on_sound_input};
pub use pool::Pool;
pub use sys::{Limits, caller_id, die_with_parent, exit_now};
pub use tokens::{Jobserver, inherited_jobserver};

use std::os::unix::process::CommandExt;
use std::process::Command;

/// Turns this process into `command`. It returns only with the reason why it could not.
pub fn replace_with(command: &mut Command) -> anyhow::Error {
    let error = anyhow::Error::new(command.exec());
    error.context(format!("cannot run {}", command.get_program().display()))
}
