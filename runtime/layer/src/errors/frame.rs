//! One frame of a stack, on the device or the host, as text.

use std::borrow::Cow;
use std::fmt;

use runtime_abi::names::printable;
use runtime_abi::sanitizer::Location;

use super::location;
use crate::system::source;

/// The most characters of a name or a source line. JSON has names in full.
const WIDTH: usize = 160;

/// Starts a line for the frame, and another for its source. `fallback` stands for an unknown location.
pub fn write(
    f: &mut fmt::Formatter<'_>,
    number: usize,
    function: &str,
    location: &Location,
    fallback: &str,
) -> fmt::Result {
    write!(f, "\n    #{number}")?;
    let place = location::text(location).unwrap_or_else(|| fallback.into());
    for part in [&*name(function), &place] {
        if !part.is_empty() {
            write!(f, " {part}")?;
        }
    }
    match source::line(location.file.as_ref(), location.line) {
        Some(line) => write!(f, "\n{:>10} | {}", location.line, printable(&cut(line))),
        None => Ok(()),
    }
}

/// A function's name. One that is long loses its template arguments.
pub fn name(function: &str) -> Cow<'_, str> {
    if function.len() <= WIDTH {
        return printable(function);
    }
    let (mut short, mut depth) = (String::new(), 0_usize);
    for c in function.chars() {
        match c {
            '<' if depth > 0 => depth += 1,
            '<' if !ends_in_operator(&short) => {
                short.push_str("<...>");
                depth = 1;
            }
            '>' if depth > 0 => depth -= 1,
            _ if depth == 0 => short.push(c),
            _ => {}
        }
    }
    printable(&cut(short)).into_owned().into()
}

fn ends_in_operator(name: &str) -> bool {
    let mut words = name.trim_end_matches('<').rsplit([':', ' ']);
    words.next() == Some("operator")
}

fn cut(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(WIDTH) {
        text.replace_range(end.., "...");
    }
    text
}
