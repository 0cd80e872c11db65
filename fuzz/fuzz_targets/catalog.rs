//! An image's catalog: whatever is read must survive being written and read again.

#![no_main]

use runtime_abi::sanitizer::Catalog;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(catalog) = Catalog::decode(data) {
        assert_eq!(Catalog::decode(&catalog.encode()), Ok(catalog));
    }
});
