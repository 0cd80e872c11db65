//! What an offload runtime expects of a device image: its format, the symbols it must define, and
//! the host's list of kernels and variables.

pub mod entry;
mod format;
pub mod openmp;

pub use format::Format;
