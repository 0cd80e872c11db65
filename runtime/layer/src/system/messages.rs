//! Writes to the standard streams, with no buffer and no lock, so that a signal handler may too.
#![allow(unsafe_code)]

use std::fmt::Display;
use std::fs::File;
use std::io::{IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;

use super::ending::exit_now;

/// A standard stream, by its descriptor.
#[derive(Clone, Copy)]
pub enum Stream {
    Output = 1,
    Error = 2,
}

impl Stream {
    /// Writes in one piece. The program may have closed the stream.
    pub fn print(self, text: &str) {
        let _ = self.file().write_all(text.as_bytes());
    }

    pub fn is_terminal(self) -> bool {
        self.file().is_terminal()
    }

    fn file(self) -> ManuallyDrop<File> {
        // SAFETY: the descriptor is only asked about or written to, and never closed.
        ManuallyDrop::new(unsafe { File::from_raw_fd(self as i32) })
    }
}

/// Tells the user of something that the program carries on without.
pub fn warn(message: impl Display) {
    Stream::Error.print(&format!("DeviceSanitizer: warning: {message}\n"));
}

/// Unwraps a result without which the program would run unchecked.
pub fn or_stop<T>(result: anyhow::Result<T>) -> T {
    result.unwrap_or_else(|error| {
        Stream::Error.print(&format!("DeviceSanitizer: error: {error:#}\n"));
        exit_now(1)
    })
}
