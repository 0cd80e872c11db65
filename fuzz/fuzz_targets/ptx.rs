//! The PTX reader.

#![no_main]

use device_container::code::{HEAD_LENGTH, ptx};
use device_container::limits::Budget;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(code) = ptx::read(data, &Budget::for_file(data.len())) else {
        return;
    };
    for symbol in code.symbols.values() {
        assert!(symbol.head.len() as u64 <= symbol.size.unwrap_or(0).min(HEAD_LENGTH as u64));
    }
});
