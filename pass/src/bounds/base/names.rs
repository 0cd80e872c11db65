//! The names of functions, without what the compiler or the pass has added.

use crate::ir::prelude::*;
use device_llvm::Global;
use runtime_abi::sanitizer::Spare;

const WIDENED_SUFFIX: &str = ".bounded";

/// The name that `function` had before it got more parameters.
pub fn original_name(function: Global<'_>) -> String {
    let name = function.label();
    let name = name.strip_prefix(Spare::Bounded.prefix()).unwrap_or(&name);
    name.trim_end_matches(WIDENED_SUFFIX).to_owned()
}

/// A name for a copy of `function`, from which [`original_name`] leads back.
pub fn name_of_copy(function: Global<'_>) -> String {
    format!("{}{WIDENED_SUFFIX}", function.label())
}

/// The bare name of a mangled function outside any namespace; other names as they are.
pub fn unmangled(name: &str) -> &str {
    let bare = name.strip_prefix("_Z").and_then(|rest| {
        let (length, rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
        rest.get(..length.parse().ok()?)
    });
    bare.unwrap_or(name)
}
