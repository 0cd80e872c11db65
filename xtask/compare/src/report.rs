//! Puts differences into words.

use std::collections::HashSet;

/// How much of a long line is shown, in characters.
const WIDTH: usize = 240;
/// How many names of a long list are shown.
const NAMES: usize = 8;

/// Says that `what` differs, and shows both sides around the first place where they part.
pub fn side_by_side(what: &str, reference: &str, ours: &str) -> String {
    let common = reference
        .chars()
        .zip(ours.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let start = common.saturating_sub(WIDTH / 2);
    let excerpt = |text: &str| {
        let part: String = text.chars().skip(start).take(WIDTH).collect();
        let before = if start > 0 { "..." } else { "" };
        let after = if text.chars().count() > start + WIDTH {
            "..."
        } else {
            ""
        };
        format!(
            "{before}{}{after}",
            part.trim_start_matches(' ').replace('\n', "\\n")
        )
    };
    format!(
        "{what} differs\n  reference: {}\n  ours:      {}",
        excerpt(reference),
        excerpt(ours)
    )
}

/// Describes two unequal lists of `what`: by the items that one lacks, else by their order.
pub fn unmatched<T: AsRef<str>>(what: &str, reference: &[T], ours: &[T]) -> String {
    let (missing, extra) = (only_in(reference, ours), only_in(ours, reference));
    if missing.is_empty() && extra.is_empty() {
        let joined = |list: &[T]| list.iter().map(T::as_ref).collect::<Vec<_>>().join(" ");
        return side_by_side(
            &format!("the order of the {what}"),
            &joined(reference),
            &joined(ours),
        );
    }
    format!(
        "the {what} differ\n  only the reference has: {}\n  only ours has: {}",
        some_of(&missing),
        some_of(&extra)
    )
}

fn only_in<'a, T: AsRef<str>>(list: &'a [T], other: &[T]) -> Vec<&'a str> {
    let other: HashSet<&str> = other.iter().map(T::as_ref).collect();
    list.iter()
        .map(T::as_ref)
        .filter(|item| !other.contains(item))
        .collect()
}

fn some_of(names: &[&str]) -> String {
    match names.len() {
        0 => "-".to_owned(),
        1..=NAMES => names.join(", "),
        count => format!("{} and {} more", names[..NAMES].join(", "), count - NAMES),
    }
}
