//! The layout of a padded SYCL device global, as Intel's sanitizer runtime reads it.

/// The least alignment of a padded variable. Its padded size is a multiple of this too.
pub const ALIGNMENT: u64 = 32;

/// The largest redzone, before the variable's end is rounded up to [`ALIGNMENT`].
pub const MAX_SIZE: u64 = 1 << 18;

/// The table of padded variables: three pointer-sized integers each, which hold the variable's
/// own size, its size with the redzone, and its address.
pub const TABLE: &str = "__AsanDeviceGlobalMetadata";

/// The number of records in [`TABLE`], as one pointer-sized integer.
pub const COUNT: &str = "__AsanDeviceGlobalCount";

/// The bytes of padding that follow a variable of `size` bytes.
pub fn size_after(size: u64) -> u64 {
    if size <= ALIGNMENT / 2 {
        return ALIGNMENT - size;
    }
    let quarter = size / (4 * ALIGNMENT) * ALIGNMENT;
    quarter.clamp(ALIGNMENT, MAX_SIZE) + size.wrapping_neg() % ALIGNMENT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_published_layout() {
        let sizes = [0, 1, 5, 16, 17, 32, 33, 256, 4100, 1 << 21, (1 << 40) + 1];
        let redzones = [32, 31, 27, 16, 47, 32, 63, 64, 1052, 262_144, 262_175];
        assert_eq!(sizes.map(size_after), redzones);
    }

    #[test]
    fn every_padded_size_is_aligned() {
        for size in 0..5000 {
            assert_eq!((size + size_after(size)) % ALIGNMENT, 0, "size {size}");
            assert!(size_after(size) >= 16, "size {size}");
        }
    }
}
