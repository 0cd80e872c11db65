//! The PTX rewriter, which never adds checks a second time.

#![no_main]

use device_ptx::{Options, rewrite};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let options = Options {
        is_relocatable: text.len().is_multiple_of(2),
        ignore: &(),
        registers: &|_| Default::default(),
    };
    if let Ok(Some(once)) = rewrite(text, &options) {
        assert!(!matches!(rewrite(&once.text, &options), Ok(Some(_))));
    }
});
