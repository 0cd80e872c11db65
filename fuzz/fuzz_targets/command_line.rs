//! The post-link step's options; a line break separates words.
//!
//! The modules are included by path, because their crate links LLVM.

#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../post-link/src/cli/mod.rs"]
mod cli;
#[path = "../../post-link/src/options.rs"]
mod options;

use options::OwnOptions;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let words = data
        .split(|&byte| byte == b'\n')
        .map(|word| OsString::from_vec(word.to_vec()));
    if let Ok(cli::Request::Run(invocation)) = cli::parse_words(words.collect()) {
        // The own options must reach a hook unchanged.
        let args = invocation.options.own.to_args();
        let carried = OwnOptions::from_args(args.clone()).expect("the hook refuses them");
        assert_eq!(carried.to_args(), args);
    }
});
