//! `DEVSAN_OPTIONS`: a path comes from the text, and an error is one line.

#![no_main]

use runtime_abi::layer::{Options, with_process_id};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    match Options::parse(text) {
        Ok(options) => {
            for path in [options.log_path, options.trace].into_iter().flatten() {
                let bytes = path.as_os_str().as_encoded_bytes();
                assert!(text.windows(bytes.len()).any(|part| part == bytes));
                assert!(!with_process_id(&path, 1).to_string_lossy().contains("%p"));
            }
        }
        Err(error) => assert!(!error.to_string().contains('\n')),
    }
});
