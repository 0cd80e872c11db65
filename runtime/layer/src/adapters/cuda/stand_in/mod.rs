//! What a program calls in place of the driver under `device-post-link run`.
//!
//! Every runtime and library ends in these calls, so they stand for a loader's hooks of memory too.

mod graphs;
mod kernels;
mod launches;
mod memory;
mod modules;
mod real;
mod routes;

pub use routes::{replace, start};
