//! The ways in which a process ends: exit handlers, the exit status and fatal signals.
#![allow(unsafe_code)]

use std::cell::OnceCell;
use std::ffi::{c_int, c_void};
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use super::thread::thread_id;

unsafe extern "C" {
    /// Unlike `atexit`, this ties the handler to no library, so it runs only in `exit`.
    fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
    /// Flushes every stream as `exit` does.
    fn fcloseall() -> c_int;
}

/// Flushes the C library's streams and ends the process, without running its exit handlers.
pub fn exit_now(status: u8) -> ! {
    // SAFETY: no stream is used afterwards.
    unsafe {
        fcloseall();
        libc::_exit(status.into())
    }
}

/// Runs `handler` when this process exits, but not when a forked child does.
pub fn at_exit(handler: impl FnOnce() + Send + 'static) {
    type Handler = (u32, Box<dyn FnOnce() + Send>);
    extern "C" fn run(_status: c_int, argument: *mut c_void) {
        // SAFETY: this is the box from below, and each handler runs once.
        let (process, handler) = *unsafe { Box::from_raw(argument.cast::<Handler>()) };
        if process == std::process::id() {
            handler();
        }
    }
    let handler: Box<Handler> = Box::new((std::process::id(), Box::new(handler)));
    // SAFETY: the loader opens this library for good, so `run` stays mapped.
    unsafe { on_exit(run, Box::into_raw(handler).cast()) };
}

/// Runs `handler` before every exit handler, if this is the main thread and it ends the process.
///
/// A library's constructor can register no exit handler that runs before the destructors of all
/// libraries. But `exit` destroys its thread's variables first.
pub fn at_start_of_exit(handler: fn()) {
    struct RunOnDrop {
        process: u32,
        handler: OnceCell<fn()>,
    }
    impl Drop for RunOnDrop {
        fn drop(&mut self) {
            if let Some(handler) = self.handler.get()
                && self.process == std::process::id()
            {
                handler();
            }
        }
    }
    thread_local! {
        static HANDLER: RunOnDrop = RunOnDrop { process: std::process::id(), handler: OnceCell::new() };
    }
    if thread_id() == std::process::id() {
        let _ = HANDLER.try_with(|slot| slot.handler.set(handler));
    }
}

/// Makes `status` the exit status, whatever the program passes to `exit`.
pub fn set_exit_status(status: u8) {
    // SAFETY: glibc lets an exit handler call `exit`: the remaining handlers still run.
    at_exit(move || unsafe { libc::exit(status.into()) });
}

const FATAL_SIGNALS: [c_int; 5] = [
    libc::SIGSEGV,
    libc::SIGBUS,
    libc::SIGILL,
    libc::SIGFPE,
    libc::SIGABRT,
];

struct Chain {
    callback: fn(),
    earlier: [libc::sigaction; FATAL_SIGNALS.len()],
}

static CHAIN: OnceLock<Chain> = OnceLock::new();

/// Calls `callback` on a fault or abort, before whatever would have happened. Only the first call
/// has an effect.
pub fn on_fatal_signal(callback: fn()) {
    // SAFETY: a zeroed `sigaction` is valid, and `handle` has the signature of `SA_SIGINFO`.
    unsafe {
        let earlier = FATAL_SIGNALS.map(|signal| {
            let mut action = zeroed();
            libc::sigaction(signal, null(), &mut action);
            action
        });
        if CHAIN.set(Chain { callback, earlier }).is_ok() {
            let mut action: libc::sigaction = zeroed();
            action.sa_sigaction = handle as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            for signal in FATAL_SIGNALS {
                libc::sigaction(signal, &action, null_mut());
            }
        }
    }
}

extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    let position = FATAL_SIGNALS.iter().position(|&fatal| fatal == signal);
    let (Some(chain), Some(position)) = (CHAIN.get(), position) else {
        return;
    };
    (chain.callback)();
    let earlier = &chain.earlier[position];
    let is_function = ![libc::SIG_DFL, libc::SIG_IGN].contains(&earlier.sa_sigaction);
    // SAFETY: the earlier handler is called with the signature that its flags name. Otherwise its
    // action is put back, and the signal is raised again, for when this handler returns.
    unsafe {
        if !is_function || earlier.sa_flags & libc::SA_RESETHAND != 0 {
            libc::sigaction(signal, earlier, null_mut());
            if (*info).si_code <= 0 {
                libc::raise(signal); // A real fault simply happens again.
            }
        } else if earlier.sa_flags & libc::SA_SIGINFO != 0 {
            type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);
            std::mem::transmute::<usize, Handler>(earlier.sa_sigaction)(signal, info, context);
        } else {
            std::mem::transmute::<usize, extern "C" fn(c_int)>(earlier.sa_sigaction)(signal);
        }
    }
}
