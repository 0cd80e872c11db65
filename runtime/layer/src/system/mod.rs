//! What the layer needs of the operating system.

pub mod ending;
pub mod imports;
pub mod library;
pub mod modules;
pub mod thread;

use std::fmt::Display;
use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

/// Locks a mutex. A panic aborts at the library's edge, so poison never matters.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Locks a mutex in a signal handler, where this very thread may hold it: gives up after a while.
pub fn lock_or_give_up<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    for _ in 0..2000 {
        match mutex.try_lock() {
            Ok(guard) => return Some(guard),
            Err(TryLockError::Poisoned(poison)) => return Some(poison.into_inner()),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
        }
    }
    None
}

/// Writes to standard error in one piece. The program may have closed it.
pub fn print(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}

/// Tells the user of something that the program carries on without.
pub fn warn(message: impl Display) {
    print(&format!("DeviceSanitizer: warning: {message}\n"));
}

/// Unwraps a result without which the program would run unchecked.
pub fn or_stop<T>(result: anyhow::Result<T>) -> T {
    result.unwrap_or_else(|error| {
        print(&format!("DeviceSanitizer: error: {error:#}\n"));
        ending::exit_now(1)
    })
}
