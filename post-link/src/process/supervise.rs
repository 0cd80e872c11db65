//! Runs a compiler as a child, so that its temporary hooks can be removed when it ends.
//!
//! To whoever started `exec`, the pair acts as the compiler alone would: a signal that ends a build
//! reaches the compiler, and a signal that ended the compiler ends `exec` too, after the clean-up.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::{mem, ptr};

use anyhow::{Context, Result};

use super::sys::{STOP_SIGNALS, forbid_core_dump};

/// The process id of the running child, or 0.
static CHILD: AtomicI32 = AtomicI32::new(0);
/// The signal that this process must end by, or 0.
static DUE: AtomicI32 = AtomicI32::new(0);

/// Runs `command` to its end, and returns its exit status.
pub fn run(command: &mut Command) -> Result<ExitCode> {
    defer_signals();
    let program = command.get_program().display().to_string();
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run {program}"))?;
    CHILD.store(child.id().cast_signed(), SeqCst);
    signal_child(DUE.load(SeqCst));
    let status = child.wait();
    CHILD.store(0, SeqCst);

    let status = status.with_context(|| format!("cannot wait for {program}"))?;
    if let Some(signal) = status.signal() {
        DUE.store(signal, SeqCst);
    }
    Ok(status
        .code()
        .and_then(|code| u8::try_from(code).ok())
        .map_or(ExitCode::FAILURE, ExitCode::from))
}

/// Holds back the signals that end a build until [`end_by_signal_if_due`].
///
/// A signal that this process was told to ignore, as by `nohup`, stays ignored.
pub fn defer_signals() {
    for signal in STOP_SIGNALS {
        // SAFETY: all-zero bytes are a valid `sigaction`, both pointers are valid or null, and the
        // handler makes only async-signal-safe calls.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &raw mut action);
            if action.sa_sigaction != libc::SIG_IGN {
                action.sa_sigaction = on_signal as *const () as usize;
                action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
                libc::sigaction(signal, &raw const action, ptr::null_mut());
            }
        }
    }
}

/// Ends this process by the signal that was held back or that ended the child, if there was one.
pub fn end_by_signal_if_due() {
    let signal = DUE.load(SeqCst);
    if signal == 0 {
        return;
    }
    // A core dump of this process would replace the compiler's.
    forbid_core_dump();
    // SAFETY: these calls take plain numbers.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, _context: *mut c_void) {
    DUE.store(signal, SeqCst);
    // SAFETY: with `SA_SIGINFO`, the kernel passes a valid pointer.
    let from_the_terminal = unsafe { (*info).si_code } == libc::SI_KERNEL;
    // Ctrl-C has reached the child already, and a second one would cut its own clean-up short.
    if !from_the_terminal || signal == libc::SIGHUP {
        signal_child(signal);
    }
}

fn signal_child(signal: c_int) {
    let child = CHILD.load(SeqCst);
    if child != 0 && signal != 0 {
        // SAFETY: `kill` takes plain numbers, and is async-signal-safe.
        unsafe { libc::kill(child, signal) };
    }
}
