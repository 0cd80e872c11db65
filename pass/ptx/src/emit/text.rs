//! Writes lines of PTX, and puts them into a piece of the old text.

use crate::read::syntax::{Atom, Body, Span};

/// Appends a line to a string, as `format!` would make it.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write;
        let _ = writeln!($out, $($format)*);
    }};
}
pub(crate) use put;

#[derive(Default)]
pub struct Edits(Vec<(Span, String)>);

impl Edits {
    /// Of two at one place, the earlier comes first.
    pub fn insert(&mut self, at: usize, text: String) {
        self.0.push((at..at, text));
    }

    pub fn replace(&mut self, span: Span, text: String) {
        self.0.push((span, text));
    }

    /// An edit inside a span that is replaced has no effect.
    pub fn apply(mut self, text: &str, span: Span, out: &mut String) {
        self.0.sort_by_key(|(span, _)| (span.start, span.end));
        let mut done = span.start;
        for (edit, new) in self.0.into_iter() {
            if let Some(kept) = text.get(done..edit.start) {
                out.extend([kept, &new]);
                done = edit.end;
            }
        }
        out.push_str(text.get(done..span.end).unwrap_or_default());
    }
}

/// A register, perhaps after `!`, or a number.
pub fn spelled(body: &Body<'_>, atom: Atom<'_>) -> String {
    match atom {
        Atom::Register(register) => body.registers[register].0.to_owned(),
        Atom::Negated(register) => format!("!{}", body.registers[register].0),
        Atom::Number(number) => number.to_string(),
        _ => "0".to_owned(),
    }
}

/// What goes in front of an instruction with that guard.
pub fn prefix(body: &Body<'_>, guard: Option<Atom<'_>>) -> String {
    guard.map_or_else(String::new, |guard| format!("@{} ", spelled(body, guard)))
}
