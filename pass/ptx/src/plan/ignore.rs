//! What the user asked to leave unchecked, and the names by which code is known.

use crate::read::syntax::{Function, Module, Place};

/// An ignore list. Names are mangled, and a file is empty if it is not known.
pub trait Ignore {
    /// Whether a whole function is unchecked. `sources` gives the function and the file of each instruction.
    fn has_function(
        &self,
        name: &str,
        file: &str,
        sources: &dyn Fn() -> Vec<(String, String)>,
    ) -> bool;

    /// Whether code is that was written in this function and file.
    fn has_code(&self, function: &str, file: &str) -> bool;

    /// Whether the accesses to a variable are.
    fn has_variable(&self, name: &str) -> bool;
}

/// The empty list.
impl Ignore for () {
    fn has_function(&self, _: &str, _: &str, _: &dyn Fn() -> Vec<(String, String)>) -> bool {
        false
    }

    fn has_code(&self, _: &str, _: &str) -> bool {
        false
    }

    fn has_variable(&self, _: &str) -> bool {
        false
    }
}

/// A symbol without what nvcc adds to copies, and to the static ones of relocatable code.
pub fn source_name(symbol: &str) -> &str {
    let symbol = runtime_abi::names::without_file_mark(symbol);
    let is_copy = |(name, number): &(&str, &str)| !name.is_empty() && number.parse::<u32>().is_ok();
    symbol
        .rsplit_once('$')
        .filter(is_copy)
        .map_or(symbol, |(name, _)| name)
}

/// The function and the file in which code was written.
pub fn source_of<'m>(
    module: &'m Module<'_>,
    function: &'m Function<'_>,
    place: Place<'_>,
) -> (&'m str, &'m str) {
    let inlined = place.function.and_then(|label| module.strings.get(label));
    let name = inlined.map_or(function.name, String::as_str);
    (
        source_name(name),
        module.files.get(&place.file).map_or("", String::as_str),
    )
}
