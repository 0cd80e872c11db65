//! Host memory that the layer writes and a device reads.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering};

/// Dropping it frees nothing, as a kernel may still run.
#[derive(Clone, Copy)]
pub struct Mirror {
    words: &'static [AtomicU64],
    /// Where the device finds it: at first, where the host does.
    pub device_address: u64,
}

impl Mirror {
    /// Takes over memory that a runtime allocated, and clears it. Null gives `None`.
    ///
    /// # Safety
    /// `memory` must be null, or `size` aligned bytes that stay until the core has been told that
    /// their device has gone.
    pub unsafe fn adopt(memory: *mut u8, size: usize) -> Option<Self> {
        // SAFETY: the caller's promise.
        (!memory.is_null()).then(|| unsafe {
            memory.write_bytes(0, size);
            Self::at(std::slice::from_raw_parts(memory.cast(), size / 8))
        })
    }

    /// Allocates pages of its own, for a driver to pin.
    pub fn in_own_pages(size: usize) -> Self {
        const PAGE_WORDS: usize = 4096 / 8;
        let room = Vec::from_iter((0..size / 8 + PAGE_WORDS).map(|_| AtomicU64::new(0))).leak();
        let skipped = room.as_ptr().addr().wrapping_neg() / 8 % PAGE_WORDS;
        Self::at(&room[skipped..][..size / 8])
    }

    fn at(words: &'static [AtomicU64]) -> Self {
        Self {
            words,
            device_address: words.as_ptr().expose_provenance() as u64,
        }
    }

    /// Its address on the host.
    pub fn address(&self) -> u64 {
        self.words.as_ptr().expose_provenance() as u64
    }

    pub fn size(&self) -> usize {
        size_of_val(self.words)
    }

    /// A device that sees this word sees all that were set before it.
    pub fn set(&self, index: usize, word: u64) {
        self.words[index].store(word, Ordering::Release);
    }
}
