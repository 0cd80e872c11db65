//! Splits, sanitizes and verifies device code after the device link.

mod builtins;
pub mod cache;
pub mod cli;
mod describe;
pub mod exec;
pub mod inspect;
pub mod install;
mod ir_file;
mod json;
mod load;
mod lower;
mod marks;
mod oneapi;
pub mod options;
pub mod process;
pub mod rewrite;
pub mod run;
pub mod sanitize;
mod split;
pub mod step;
mod table;
mod temporary;
pub mod verify;

use device_llvm_static as _;
