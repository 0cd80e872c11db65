//! Symbols as people read them, in messages at compile time and in reports at run time.

mod demangle;

pub use demangle::{Form, demangle};

use std::borrow::Cow;
use std::fmt::Display;

/// The longest source name that is shown. A longer one stays mangled.
const SHOWN_LIMIT: usize = 16 << 10;

/// The name in the source, or the symbol itself if it is not mangled.
pub fn source_name(symbol: &str) -> String {
    let symbol = without_file_mark(symbol);
    // The device link numbers private names that clash, and CUDA and HIP add a hash to them.
    let stem = ["__intern__", "__static__"]
        .iter()
        .find_map(|suffix| symbol.rsplit_once(suffix));
    let stem = stem.map_or(symbol, |(stem, _)| stem);
    let stem = stem.split_once('.').map_or(stem, |(stem, _)| stem);
    match demangle(stem, Form::Full, SHOWN_LIMIT).filter(|name| name.len() <= SHOWN_LIMIT) {
        // A SYCL kernel has the symbol of its type's name.
        Some(name) => name
            .strip_prefix("typeinfo name for ")
            .unwrap_or(&name)
            .to_owned(),
        None => symbol.to_owned(),
    }
}

/// A symbol without `__nv_static_<length>_<file>_`, which nvcc puts before a static one of relocatable code.
pub fn without_file_mark(symbol: &str) -> &str {
    let rest = || {
        let (length, rest) = symbol.strip_prefix("__nv_static_")?.split_once('_')?;
        rest.get(length.parse().ok()?..)?.strip_prefix('_')
    };
    rest().unwrap_or(symbol)
}

/// An OpenMP `target` region, as its symbols tell of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region<'a> {
    /// The symbol of the function around it.
    pub function: &'a str,
    /// The line of its directive.
    pub line: u32,
    /// Whether the symbol is the region's kernel, and not a part or a variable of that.
    pub is_kernel: bool,
}

impl<'a> Region<'a> {
    /// Reads `__omp_offloading_<hex>_<hex>_<function>_l<line>[_<count>]`, which more may follow.
    pub fn of(symbol: &'a str) -> Option<Self> {
        let place = symbol
            .strip_prefix("__omp_offloading_")?
            .splitn(3, '_')
            .nth(2)?;
        place.rmatch_indices("_l").find_map(|(at, mark)| {
            let tail = &place[at + mark.len()..];
            Some(Self {
                function: &place[..at],
                line: tail.split(['_', '.']).next()?.parse().ok()?,
                is_kernel: tail
                    .bytes()
                    .all(|byte| byte.is_ascii_digit() || byte == b'_'),
            })
        })
    }
}

/// The source names of the first `most` symbols, and how many more there are, on one line.
pub fn listed<'a>(symbols: impl ExactSizeIterator<Item = &'a str>, most: usize) -> String {
    let more = symbols.len().saturating_sub(most);
    let mut shown: Vec<_> = symbols.take(most).map(source_name).collect();
    shown.extend((more > 0).then(|| format!("and {more} more")));
    printable(&shown.join(", ")).into_owned()
}

/// The text with its control characters escaped, so that a name cannot break or forge a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let escape = |c: char| {
        if c.is_control() {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    text.chars().map(escape).collect::<String>().into()
}

/// `1 image`, `2 images`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_flow_gets_its_source_name() {
        for (symbol, expected) in [
            ("i", "i"),
            ("f.x", "f.x"),
            ("_Znot mangled", "_Znot mangled"),
            ("_ZN2ns5tableE", "ns::table"),
            ("_ZL5table.3", "table"),
            ("_ZL2skv__intern__ef221f", "sk()"),
            ("_ZL2skv.static.ef221f", "sk()"),
            ("_ZTSZ4mainE5Scale", "main::Scale"),
        ] {
            assert_eq!(source_name(symbol), expected);
        }
    }

    #[test]
    fn a_name_that_doubles_at_each_step_is_cut_or_stays_mangled() {
        let symbol = testkit::exploding_symbol();
        assert_eq!(source_name(&symbol), symbol);
        let start = demangle(&symbol, Form::Full, 20).unwrap();
        assert!(
            start.starts_with("__f(A<int, int>, A<") && start.len() < 30,
            "{start}"
        );
    }

    #[test]
    fn a_region_is_read_from_its_kernel_and_from_its_parts() {
        for (tail, function, line, is_kernel) in [
            ("main_l19", "main", 19, true),
            ("_Z5a_l2bv_l7_1", "_Z5a_l2bv", 7, true),
            ("a_l2_l7_omp_outlined", "a_l2", 7, false),
            ("main_l19.omp_outlined", "main", 19, false),
            ("main_l19_kernel_environment", "main", 19, false),
        ] {
            let symbol = format!("__omp_offloading_fe00_51_{tail}");
            assert_eq!(
                Region::of(&symbol),
                Some(Region {
                    function,
                    line,
                    is_kernel
                })
            );
        }
        assert_eq!(Region::of("saxpy_l3"), None);
    }

    #[test]
    fn a_list_is_short_and_on_one_line() {
        assert_eq!(
            listed(["_Z1fv", "é\n\x1b", "c"].into_iter(), 2),
            "f(), é\\n\\u{1b}, and 1 more"
        );
    }
}
