//! The adapter for SYCL, in oneAPI 2025.3.
//!
//! A program reaches SYCL through templates that no linker can wrap, so this adapter sits one level
//! down, between libsycl and Unified Runtime.

mod adapter;
mod call_site;
mod heap_hooks;
mod hooking;
mod hooks;
mod kernel_hooks;
mod kernels;
mod marks;
mod runtime;
mod timing;
mod uses;

pub use adapter::Sycl;
pub use hooks::connect;
