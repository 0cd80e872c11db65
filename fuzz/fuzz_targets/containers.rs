//! Host files, containers, compression, ELF images and SPIR-V: all that `scan` reads itself.

#![no_main]

use device_container::{Error, scan};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let units = scan("input", data, &|_| Err(Error::Unsupported(String::new())));
    assert_eq!(units.last().map(|unit| unit.name.as_str()), Some("input"));
});
