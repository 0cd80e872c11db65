//! Colours the text of a report.

use std::env;

const RED: &str = "1;31";
const BLUE: &str = "1;34";
const GREEN: &str = "32";
const BOLD: &str = "1";

/// Whether the user's settings allow colour on a terminal.
pub fn is_wanted() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Each line goes by how it starts, which no text of the user's can decide.
pub fn paint(report: &str) -> String {
    let paint = |line: &str| {
        let starts = |words: &[&str]| words.iter().any(|word| line.starts_with(word));
        let style = match line.trim_start().as_bytes() {
            [b'=', ..] => RED,
            [b'0'..=b'9', ..] => BOLD,
            _ if starts(&["READ ", "WRITE ", "FREE "]) => BLUE,
            _ if starts(&["The ", "Another "]) => GREEN,
            _ => return format!("{line}\n"),
        };
        format!("\x1b[{style}m{line}\x1b[0m\n")
    };
    report.lines().map(paint).collect()
}
