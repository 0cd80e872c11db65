//! Names as people read them.

use cpp_demangle::DemangleOptions;
use runtime_abi::image::openmp;
use std::borrow::Cow;
use std::fmt;

/// A mangled name can stand for a text that is exponentially longer; past this it is left mangled.
const MAX_DEMANGLED_LENGTH: usize = 16 << 10;

/// The name in the source, or the symbol itself if it is not mangled.
pub fn demangle(symbol: &str) -> String {
    match openmp::region_source(symbol) {
        Some((function, line)) => {
            format!("target region in {} at line {line}", demangle_cpp(function))
        }
        None => demangle_cpp(symbol),
    }
}

/// `symbol`, followed by the name in the source if that differs.
pub fn with_source_name(symbol: &str) -> String {
    match demangle(symbol) {
        name if name == symbol => name,
        name => format!("{symbol} ({name})"),
    }
}

fn demangle_cpp(symbol: &str) -> String {
    // Relocatable CUDA and HIP make a file's private names unique with a suffix.
    let suffixes = ["__intern__", "__static__", ".intern.", ".static."];
    let stem = suffixes
        .iter()
        .find_map(|suffix| symbol.rsplit_once(suffix))
        .map_or(symbol, |(stem, _)| stem);
    let mut text = Bounded(String::new());
    let parsed = stem
        .starts_with("_Z")
        .then(|| cpp_demangle::Symbol::new(stem).ok())
        .flatten();
    match parsed.map(|parsed| parsed.structured_demangle(&mut text, &DemangleOptions::new())) {
        // A SYCL kernel's symbol is that of its type's name.
        Some(Ok(())) => text
            .0
            .strip_prefix("typeinfo name for ")
            .unwrap_or(&text.0)
            .to_owned(),
        _ => symbol.to_owned(),
    }
}

struct Bounded(String);

impl fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() > MAX_DEMANGLED_LENGTH {
            Err(fmt::Error)
        } else {
            Ok(())
        }
    }
}

/// The text with its control characters escaped, so that a name cannot forge a line of output.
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
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_flow_gets_its_source_name() {
        assert_eq!(
            demangle("__omp_offloading_fe_51__Z4stepi_l19"),
            "target region in step(int) at line 19"
        );
        assert_eq!(demangle("_ZL2skv__intern__ef221f"), "sk()");
        assert_eq!(demangle("_ZTS6Filter"), "Filter");
        assert_eq!(demangle("i"), "i");
        assert_eq!(demangle("_Zbroken"), "_Zbroken");
    }

    #[test]
    fn a_name_that_doubles_at_each_step_stays_mangled() {
        let steps = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".chars();
        let symbol = format!(
            "_Z1f1AIiiE{}",
            steps.map(|s| format!("S_IS{s}_S{s}_E")).collect::<String>()
        );
        assert_eq!(demangle(&symbol), symbol);
    }

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(printable("é\n\x1b[0m"), "é\\n\\u{1b}[0m");
    }
}
