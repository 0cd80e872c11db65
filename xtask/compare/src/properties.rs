//! Compares two `.prop` files.
//!
//! The reader here is the comparer's own, so that a fault in the product's cannot hide itself.

use crate::report::{side_by_side, unmatched};

/// The sets whose keys the reference writes in hash or use-list order.
const UNORDERED_SETS: [&str; 2] = ["[SYCL/kernel param opt]", "[SYCL/assert used]"];
/// The key whose value is a list of names in hash order.
const UNORDERED_VALUE: &str = "uses-virtual-functions-set";
const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

struct Set<'a> {
    name: &'a str,
    entries: Vec<(&'a str, &'a str)>,
}

/// Describes the first difference that is no accident of order.
pub fn compare(reference: &str, ours: &str) -> Option<String> {
    if reference == ours {
        return None;
    }
    let (left, right) = (parse(reference), parse(ours));
    let names = |sets: &[Set]| {
        sets.iter()
            .map(|set| set.name.to_owned())
            .collect::<Vec<_>>()
    };
    if names(&left) != names(&right) {
        return Some(unmatched("property sets", &names(&left), &names(&right)));
    }
    (left
        .iter()
        .zip(&right)
        .find_map(|(left, right)| compare_set(left, right)))
    .or_else(|| (reference.len() != ours.len()).then(|| side_by_side("the text", reference, ours)))
}

fn compare_set(left: &Set, right: &Set) -> Option<String> {
    let keys = |set: &Set| {
        set.entries
            .iter()
            .map(|(key, _)| (*key).to_owned())
            .collect::<Vec<_>>()
    };
    if keys(left) != keys(right) {
        return Some(unmatched(
            &format!("keys of {}", left.name),
            &keys(left),
            &keys(right),
        ));
    }
    left.entries
        .iter()
        .zip(&right.entries)
        .find_map(|(&(key, a), &(_, b))| {
            let same_names = || names_in(a).is_some_and(|names| Some(names) == names_in(b));
            let same = a == b || (key == UNORDERED_VALUE && same_names());
            (!same).then(|| side_by_side(&format!("{} {key}", left.name), &show(a), &show(b)))
        })
}

fn parse(text: &str) -> Vec<Set<'_>> {
    let mut sets: Vec<Set> = Vec::new();
    for line in text.lines() {
        match sets.last_mut() {
            Some(set) if !line.starts_with('[') => {
                set.entries.push(line.split_once('=').unwrap_or((line, "")))
            }
            _ => sets.push(Set {
                name: line,
                entries: Vec::new(),
            }),
        }
    }
    for set in sets
        .iter_mut()
        .filter(|set| UNORDERED_SETS.contains(&set.name))
    {
        set.entries.sort_unstable();
    }
    sets
}

/// The size in bits and the data of a byte-array value.
fn decode(value: &str) -> Option<(u64, Vec<u8>)> {
    let (mut bytes, mut pending, mut pending_bits) = (Vec::new(), 0_usize, 0);
    for character in value.strip_prefix("2|")?.bytes() {
        pending |= ALPHABET.iter().position(|known| *known == character)? << pending_bits;
        pending_bits += 6;
        if pending_bits >= 8 {
            bytes.push(pending.to_le_bytes()[0]);
            pending >>= 8;
            pending_bits -= 8;
        }
    }
    let (size, data) = bytes.split_first_chunk()?;
    Some((u64::from_le_bytes(*size), data.to_vec()))
}

fn names_in(value: &str) -> Option<(u64, Vec<Vec<u8>>)> {
    let (bits, data) = decode(value)?;
    let mut names: Vec<_> = data
        .split(|byte| *byte == b',')
        .map(<[u8]>::to_vec)
        .collect();
    names.sort_unstable();
    Some((bits, names))
}

/// A value as text if it looks like text, else as hexadecimal bytes in groups of four.
fn show(value: &str) -> String {
    let Some((bits, data)) = decode(value) else {
        return value.to_owned();
    };
    if data.len() > 1 && data.iter().all(u8::is_ascii_graphic) {
        return format!("\"{}\" ({bits} bits)", String::from_utf8_lossy(&data));
    }
    let hex = |word: &[u8]| {
        word.iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<Vec<_>>()
            .concat()
    };
    format!(
        "{} ({bits} bits)",
        data.chunks(4).map(hex).collect::<Vec<_>>().join(" ")
    )
}
