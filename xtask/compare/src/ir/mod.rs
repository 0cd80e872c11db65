//! Compares two modules, given as the text that LLVM prints.
//!
//! These are accidents and do not count: comments, the numbers of metadata nodes and attribute
//! groups, the names of local values, and the order of type definitions, comdats, named metadata
//! and `llvm.dbg.cu`. Two differences are deliberate. An alias that the reference turns into an
//! undefined declaration stays defined, along with what it needs. And our `llvm.dbg.cu` lists every
//! unit that the module refers to.

mod aliases;
mod listing;
mod matcher;
mod token;

use listing::Listing;
use matcher::Matcher;

/// What comparing two modules found.
#[derive(Debug, Default)]
pub struct Verdict {
    /// The first difference, ready to print.
    pub difference: Option<String>,
    /// The aliases, each with its `@`, that only our module defines.
    pub kept_aliases: Vec<String>,
}

/// Compares the reference's module with ours.
pub fn compare(reference: &str, ours: &str) -> Verdict {
    if without_module_id(reference) == without_module_id(ours) {
        return Verdict::default();
    }
    let (mut reference, mut ours) = (Listing::parse(reference), Listing::parse(ours));
    let kept_aliases = aliases::set_aside(&mut reference, &mut ours);
    let difference = Matcher::new(&reference, &ours).run().err();
    Verdict {
        difference,
        kept_aliases,
    }
}

/// The module with no imports, enums or retained types listed in its compile units.
pub fn without_unit_lists(text: &str) -> String {
    let is_listed = |field: &&str| {
        ["enums: !", "imports: !", "retainedTypes: !"]
            .iter()
            .any(|name| field.starts_with(name))
    };
    let mut trimmed = String::with_capacity(text.len());
    for line in text.lines() {
        match line
            .strip_suffix(')')
            .filter(|line| line.contains(" = distinct !DICompileUnit("))
        {
            Some(unit) => {
                trimmed += &unit
                    .split(", ")
                    .filter(|field| !is_listed(field))
                    .collect::<Vec<_>>()
                    .join(", ");
                trimmed.push(')');
            }
            None => trimmed += line,
        }
        trimmed.push('\n');
    }
    trimmed
}

fn without_module_id(text: &str) -> &str {
    match text.split_once('\n') {
        Some((first, rest)) if first.starts_with("; ModuleID") => rest,
        _ => text,
    }
}
