//! The counts that all processes under `device-post-link run` share.
#![allow(unsafe_code)]

use std::fs::File;
use std::os::fd::AsRawFd;
use std::sync::OnceLock;

use runtime_abi::layer::run::{TALLY_VARIABLE, Tally};

/// Gives `None` outside such a run, and in a process that has outlived it.
pub fn tally() -> Option<&'static Tally> {
    static TALLY: OnceLock<Option<&'static Tally>> = OnceLock::new();
    *TALLY.get_or_init(|| {
        let file = File::options()
            .read(true)
            .write(true)
            .open(std::env::var_os(TALLY_VARIABLE)?)
            .ok()?;
        let size = Some(size_of::<Tally>()).filter(|&size| {
            file.metadata()
                .is_ok_and(|facts| facts.len() == size as u64)
        })?;
        // SAFETY: the file has that size, any bytes are a valid tally, and the mapping is never undone.
        unsafe {
            let start = libc::mmap(
                std::ptr::null_mut(),
                size,
                libc::PROT_READ | libc::PROT_WRITE,
                libc::MAP_SHARED,
                file.as_raw_fd(),
                0,
            );
            (start != libc::MAP_FAILED).then(|| &*start.cast::<Tally>())
        }
    })
}
