//! The tables of one file, in an image that is linked from several by a linker that knows nothing of them.
//!
//! Such files share one weak state. Each has a number, and defines a weak symbol for every beginning of that
//! number. So the layer finds them all by asking for one more digit at a time.

use super::HeapHeader;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// Before a kernel's name, names a variable by which the LLVM pass leaves that kernel to the PTX rewriter.
pub const LEFT_PREFIX: &str = "__devsan_left_";

/// What the symbol with a file's whole number holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
pub struct Part {
    /// The address of its encoded [`Catalog`](super::Catalog).
    pub catalog: u64,
    /// The size of that.
    pub catalog_size: u64,
    /// Its kernels' signatures and marks.
    pub kernels: HeapHeader,
}

impl Part {
    /// How many hexadecimal digits a number has.
    pub const DIGITS: usize = 10;

    /// The symbol for some of them.
    pub fn symbol(digits: &str) -> String {
        format!("__devsan_part_{digits}")
    }

    /// The addresses of an image's parts, given a function that finds a symbol's.
    pub fn find_all<E>(address_of: impl Fn(&str) -> Result<Option<u64>, E>) -> Result<Vec<u64>, E> {
        let (mut found, mut pending) = (Vec::new(), vec![String::new()]);
        while let Some(digits) = pending.pop() {
            match address_of(&Self::symbol(&digits))? {
                Some(address) if digits.len() == Self::DIGITS => found.push(address),
                Some(_) => pending.extend((0..16).map(|digit| format!("{digits}{digit:x}"))),
                None => {}
            }
        }
        Ok(found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_that_begin_alike_are_all_found() {
        let numbers = ["0123456789", "012345678a", "f000000000"].map(Part::symbol);
        let address_of =
            |symbol: &str| Ok::<_, ()>((0..3).find(|&at| numbers[at as usize].starts_with(symbol)));
        assert_eq!(Part::find_all(address_of), Ok(vec![2, 1, 0]));
    }
}
