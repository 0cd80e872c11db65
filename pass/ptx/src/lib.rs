//! Adds bounds checks to PTX, from nvcc, NVRTC or Triton, for the same records and layer as the LLVM pass.
//!
//! Each kernel keeps its code, and gains a checked twin. The stages are `read`, `flow`, `find`, `trace`,
//! `plan`, `tables` and `emit`, and each uses only those before it.

mod emit;
mod find;
mod flow;
mod plan;
mod read;
mod rewrite;
mod tables;
mod trace;

pub use plan::ignore::Ignore;
pub use read::tokens;
pub use rewrite::{Options, Rewritten, rewrite};
