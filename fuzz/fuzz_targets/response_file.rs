//! The words of a response file: once escaped, they must be read back as they are.
//!
//! The module is included by path, because its crate links LLVM.

#![no_main]
#![allow(dead_code)]

#[path = "../../post-link/src/cli/words.rs"]
mod words;

use std::os::unix::ffi::OsStrExt;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let found = words::split(data);
    let mut escaped = Vec::new();
    for word in &found {
        escaped.extend(word.as_bytes().iter().flat_map(|&byte| [b'\\', byte]));
        escaped.push(b' ');
    }
    assert_eq!(words::split(&escaped), found);
});
