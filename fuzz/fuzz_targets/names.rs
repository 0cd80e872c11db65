//! Symbols: what is shown of one is short, and has no control character.

#![no_main]

use runtime_abi::names::{Region, listed, source_name};

libfuzzer_sys::fuzz_target!(|symbol: &str| {
    assert!(source_name(symbol).len() <= symbol.len().max(16 << 10));
    assert!(!listed([symbol].into_iter(), 1).contains(char::is_control));
    assert!(Region::of(symbol).is_none_or(|region| symbol.contains(region.function)));
});
