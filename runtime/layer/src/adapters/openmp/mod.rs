//! The adapter for libomptarget, on any of its devices.
//!
//! libomptarget knows a device variable only through an offload entry, so a sanitized image is
//! registered with one more: the state variable's.

mod adapter;
mod descriptor;
pub mod heap_hooks;
mod hooks;
mod image;
mod maps;
mod runtime;
mod tracing;

pub use adapter::OpenMp;
pub use hooks::{connect, launch, register, unregister};
pub use maps::component;
