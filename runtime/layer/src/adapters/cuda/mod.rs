//! The adapter for the CUDA runtime, static or shared.
//!
//! The runtime turns a kernel's host stub into the driver's function; everything else goes through
//! the driver, which the runtime has loaded by then. A launch waits for none of the program's
//! streams, and disturbs no capture.

mod adapter;
mod binding;
mod cudart;
mod driver;
mod heap;
pub mod heap_hooks;
mod hooks;
mod memory;
pub mod stand_in;

pub use adapter::Cuda;
pub use hooks::{before_reset, connect, forget, prepare, register};
