//! Splits, sanitizes and verifies device code after the device link.

pub mod exec;
pub mod inspect;
pub mod install;
pub mod options;
pub mod process;
pub mod sanitize;
pub mod verify;

use device_llvm_static as _;
