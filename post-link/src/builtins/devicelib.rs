//! What the tool knows of Intel's device libraries.

use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// What the name of each library function starts with.
pub const PREFIX: &[u8] = b"__devicelib_";

/// The function that a failed `assert` calls.
pub const ASSERT_FAIL: &str = "__devicelib_assert_fail";

/// The bfloat16 libraries. Each one's index is its number in the properties.
pub const BFLOAT16_LIBRARIES: [&str; 2] =
    ["libsycl-fallback-bfloat16.bc", "libsycl-native-bfloat16.bc"];

const BFLOAT16_CONVERSIONS: [&[u8]; 2] = [b"ConvertFToBF16INTEL", b"ConvertBF16ToFINTEL"];
const BFLOAT16_WIDTHS: [&[u8]; 7] = [b"", b"Vec1", b"Vec2", b"Vec3", b"Vec4", b"Vec8", b"Vec16"];

static MASKS: LazyLock<FxHashMap<&[u8], u32>> = LazyLock::new(|| {
    let lines = include_str!("devicelib_mask.txt")
        .lines()
        .filter_map(|line| line.split_once(' '));
    let groups = lines.filter_map(|(bit, names)| Some((bit.parse().ok()?, names)));
    groups
        .flat_map(|(bit, names)| names.split(' ').map(move |name| (name.as_bytes(), bit)))
        .collect()
});

/// The bit of the library that defines this function, or zero.
pub fn mask(name: &[u8]) -> u32 {
    name.strip_prefix(PREFIX)
        .and_then(|name| MASKS.get(name).copied())
        .unwrap_or(0)
}

/// Whether the bfloat16 libraries define this function.
pub fn is_bfloat16_conversion(name: &[u8]) -> bool {
    let width = name.strip_prefix(PREFIX).and_then(|name| {
        BFLOAT16_CONVERSIONS
            .iter()
            .find_map(|stem| name.strip_prefix(*stem))
    });
    width.is_some_and(|width| BFLOAT16_WIDTHS.contains(&width))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_each_library() {
        let names = [
            "assert_fail",
            "sinf",
            "sin",
            "cabsf",
            "cabs",
            "memcpy",
            "floorf",
            "ConvertFToBF16INTEL",
        ];
        assert_eq!(
            names.map(|name| mask(format!("__devicelib_{name}").as_bytes())),
            [1, 2, 4, 8, 16, 32, 0, 0]
        );
        assert_eq!(MASKS.values().fold(0, |all, bit| all | bit), 511);
    }

    #[test]
    fn knows_the_bfloat16_conversions() {
        assert!(is_bfloat16_conversion(
            b"__devicelib_ConvertBF16ToFINTELVec16"
        ));
        assert!(!is_bfloat16_conversion(
            b"__devicelib_ConvertBF16ToFINTELVec5"
        ));
    }
}
