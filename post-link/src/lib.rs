//! Splits, sanitizes and verifies device code after the device link.

pub mod cli;
mod describe;
pub mod exec;
pub mod inspect;
pub mod install;
mod lower;
mod marks;
pub mod options;
pub mod process;
pub mod sanitize;
mod split;
pub mod step;
pub mod verify;

use device_llvm_static as _;
