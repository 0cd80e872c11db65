//! What all functions share that libsycl calls in place of Unified Runtime's.
#![allow(unsafe_code)]

use anyhow::{Context, Result};

use super::adapter::Sycl;
use super::runtime::{self, Handle, Runtime, Status};
use crate::core::Core;
use crate::process::with_adapter;
use crate::system::or_stop;

pub fn real() -> &'static Runtime {
    or_stop(runtime::runtime().context("SYCL was hooked without its runtime"))
}

/// Runs a hook whose failure would leave a kernel unchecked.
pub fn must(hook: impl FnOnce(&Core, &Sycl) -> Result<()>) {
    with_adapter(|core, sycl| or_stop(hook(core, sycl).context("SYCL")));
}

/// Enqueues a command with an event for `note`, even if libsycl wants none.
///
/// # Safety
/// `event` must be null or writable, and `enqueue` must put an event where it is told to.
pub unsafe fn with_event(
    event: *mut Handle,
    enqueue: impl FnOnce(*mut Handle) -> Status,
    note: impl FnOnce(&Core, &Sycl, Handle),
) -> Status {
    let mut ours = 0;
    let status = enqueue(&mut ours);
    if status == 0 {
        with_adapter(|core, sycl| note(core, sycl, ours));
        // SAFETY: the caller's promise.
        match unsafe { event.as_mut() } {
            Some(event) => *event = ours,
            None => real().release_event(ours),
        }
    }
    status
}

/// # Safety
/// `start` must be null, or point to `count` values that outlive the result.
pub unsafe fn array<'a, T>(start: *const T, count: usize) -> &'a [T] {
    if start.is_null() {
        return &[];
    }
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(start, count) }
}
