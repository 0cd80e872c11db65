//! The signals that ask this process to stop.
//!
//! While they are deferred, a request is noted and reaches the one child that is watched. So the
//! child ends first, and this process can clean up after it.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::{mem, ptr};

/// The signals that ask a process to stop.
pub const STOP_SIGNALS: [i32; 4] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];

static IS_DEFERRING: AtomicBool = AtomicBool::new(false);
/// The signal that this process ought to end by, or 0.
static DUE: AtomicI32 = AtomicI32::new(0);
/// The process id of the watched child, or 0.
static CHILD: AtomicI32 = AtomicI32::new(0);
static KILLS_CHILD: AtomicBool = AtomicBool::new(false);

/// Defers requests to stop for as long as it lives. Deferrals may nest.
pub struct Deferral {
    is_outermost: bool,
}

impl Deferral {
    pub fn start() -> Self {
        let is_outermost = !IS_DEFERRING.swap(true, SeqCst);
        if is_outermost {
            // SAFETY: the default action is always valid. An inherited "ignore" would lose a child's status.
            unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
            set_handler(on_signal as *const () as libc::sighandler_t);
        }
        Self { is_outermost }
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        if self.is_outermost {
            reset();
        }
    }
}

/// Stops deferring, and forgets any request. A forked process calls this first.
pub fn reset() {
    set_handler(libc::SIG_DFL);
    IS_DEFERRING.store(false, SeqCst);
    CHILD.store(0, SeqCst);
    DUE.store(0, SeqCst);
}

/// What a request to stop does to a child.
#[derive(PartialEq, Eq)]
pub enum Stop {
    /// It is killed, since this process cleans up for it.
    Kill,
    /// It gets the same signal, and cleans up by itself.
    PassOn,
}

/// Lets a deferred request reach a child, also one that came before, for as long as it lives.
pub struct Watch(());

impl Watch {
    pub fn start(child: libc::pid_t, stop: Stop) -> Self {
        KILLS_CHILD.store(stop == Stop::Kill, SeqCst);
        CHILD.store(child, SeqCst);
        due().into_iter().for_each(stop_child);
        Self(())
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        CHILD.store(0, SeqCst);
    }
}

/// The signal that this process ought to end by.
pub fn due() -> Option<i32> {
    Some(DUE.load(SeqCst)).filter(|&signal| signal != 0)
}

/// Notes that this process ought to end by a signal that it did not get itself.
pub fn set_due(signal: i32) {
    DUE.store(signal, SeqCst);
}

/// Ends this process as `signal` does by default.
pub fn end_by(signal: i32) {
    // SAFETY: these calls take plain numbers.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

/// Leaves ignored signals ignored, as `nohup` and background jobs expect.
fn set_handler(handler: libc::sighandler_t) {
    for signal in STOP_SIGNALS {
        // SAFETY: all-zero bytes are a valid `sigaction`, both pointers are valid or null, and the
        // handler is the default one or `on_signal`, which makes only async-signal-safe calls.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &raw mut action);
            if action.sa_sigaction != libc::SIG_IGN {
                action.sa_sigaction = handler;
                action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
                libc::sigaction(signal, &raw const action, ptr::null_mut());
            }
        }
    }
}

extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, _context: *mut c_void) {
    set_due(signal);
    // SAFETY: with `SA_SIGINFO`, the kernel passes a valid pointer.
    let is_typed = unsafe { (*info).si_code } == libc::SI_KERNEL && signal != libc::SIGHUP;
    // Ctrl-C has reached the child already, and a second one would cut its own clean-up short.
    if !is_typed || KILLS_CHILD.load(SeqCst) {
        stop_child(signal);
    }
}

fn stop_child(signal: c_int) {
    let signal = if KILLS_CHILD.load(SeqCst) {
        libc::SIGKILL
    } else {
        signal
    };
    let child = CHILD.load(SeqCst);
    if child > 0 {
        send(child.cast_unsigned(), signal);
    }
}

/// Sends a signal to a child that has not been waited for.
pub fn send(child: u32, signal: c_int) {
    // SAFETY: `kill` takes plain numbers, and is async-signal-safe.
    unsafe { libc::kill(child.cast_signed(), signal) };
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    #[test]
    fn a_request_outlasts_an_inner_deferral_and_reaches_each_later_child() {
        let outer = Deferral::start();
        drop(Deferral::start());
        // SAFETY: `raise` takes a plain number.
        unsafe { libc::raise(libc::SIGTERM) };
        for (stop, expected) in [(Stop::PassOn, libc::SIGTERM), (Stop::Kill, libc::SIGKILL)] {
            let mut child = Command::new("sleep").arg("60").spawn().unwrap();
            let _watch = Watch::start(child.id().cast_signed(), stop);
            assert_eq!(child.wait().unwrap().signal(), Some(expected));
        }
        assert_eq!(due(), Some(libc::SIGTERM));
        drop(outer);
        assert_eq!(due(), None);
    }
}
