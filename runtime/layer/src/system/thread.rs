//! The calling thread: its number, and whether it is doing the layer's own work.
#![allow(unsafe_code)]

use std::cell::Cell;

use super::rescue::is_rescuing;

thread_local! {
    static IN_LAYER: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread's calls to a runtime are the layer's own, not the program's.
pub fn in_layer() -> bool {
    IN_LAYER.get()
}

/// Runs work whose calls are the layer's own.
pub fn as_layer<T>(work: impl FnOnce() -> T) -> T {
    with_mark(true, work)
}

/// Runs the program's own code from within the layer.
pub fn as_program<T>(work: impl FnOnce() -> T) -> T {
    with_mark(false, work)
}

fn with_mark<T>(in_layer: bool, work: impl FnOnce() -> T) -> T {
    let before = IN_LAYER.replace(in_layer);
    let result = work();
    IN_LAYER.set(before);
    result
}

/// The system's number for this thread.
pub fn thread_id() -> u32 {
    fn ask() -> u32 {
        // SAFETY: the call has no arguments and cannot fail.
        unsafe { libc::syscall(libc::SYS_gettid) as u32 }
    }
    thread_local! {
        static ID: u32 = ask();
    }
    if is_rescuing() {
        ask()
    } else {
        ID.with(|id| *id)
    }
}
