//! Lines on standard error. Each is one write, and the tool carries on if that stream is closed.

use super::progress;
use std::fmt::Display;
use std::io::Write;

/// Prints the tool's name and the text.
pub fn print(text: impl Display) {
    let line = format!("{}device-post-link: {text}\n", progress::line_start());
    _ = std::io::stderr().write_all(line.as_bytes());
}

/// Passes on what another program printed to its two streams.
pub fn relay(out: &[u8], error: &[u8]) {
    if !out.is_empty() || !error.is_empty() {
        _ = std::io::stderr().write_all(progress::line_start().as_bytes());
        _ = std::io::stdout()
            .write_all(out)
            .and_then(|()| std::io::stdout().flush());
        _ = std::io::stderr().write_all(error);
    }
}

/// Prints an error, with its causes if it has any.
pub fn error(error: impl Display) {
    print(format_args!("error: {error:#}"));
}

/// Prints a warning.
pub fn warning(text: impl Display) {
    print(format_args!("warning: {text}"));
}

/// Prints a note.
pub fn note(text: impl Display) {
    print(format_args!("note: {text}"));
}
