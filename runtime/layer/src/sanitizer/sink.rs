//! The host memory that a device writes its records to. It outlives a fault of the kernel.
#![allow(unsafe_code)]

use std::alloc::{Layout, alloc_zeroed, handle_alloc_error};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU32, Ordering};

use runtime_abi::sanitizer::{RECORD_CAPACITY, Record};

/// An array of [`RECORD_CAPACITY`] records. It is never freed, as a kernel may still be running.
pub struct Sink(NonNull<Record>);

// SAFETY: the host only reads the memory, after an atomic load of each record's flag.
unsafe impl Send for Sink {}

impl Sink {
    /// The size of the array in bytes.
    pub const SIZE: usize = size_of::<[Record; RECORD_CAPACITY]>();

    /// Takes over memory that a runtime allocated, and clears it. Null gives `None`.
    ///
    /// # Safety
    /// `memory` must be null, or [`Sink::SIZE`] aligned bytes that outlive the sink.
    pub unsafe fn adopt(memory: *mut Record) -> Option<Self> {
        let records = NonNull::new(memory)?;
        // SAFETY: the caller's promise.
        unsafe { records.write_bytes(0, RECORD_CAPACITY) };
        Some(Self(records))
    }

    /// Allocates pages of its own, for a driver to pin.
    pub fn in_own_pages() -> Self {
        #[repr(align(4096))]
        struct Pages(#[expect(dead_code, reason = "only its size is used")] [u8; Sink::SIZE]);
        let layout = Layout::new::<Pages>();
        // SAFETY: the layout is not empty.
        let memory = NonNull::new(unsafe { alloc_zeroed(layout) });
        Self(memory.unwrap_or_else(|| handle_alloc_error(layout)).cast())
    }

    /// Its address on the host.
    pub fn address(&self) -> usize {
        self.0.as_ptr().expose_provenance()
    }

    /// The record in a slot, once the device has finished it.
    pub fn record(&self, slot: usize) -> Option<Record> {
        if slot >= RECORD_CAPACITY {
            return None;
        }
        // SAFETY: the slot is in the array, and the device leaves a record alone once it is ready.
        unsafe {
            let record = self.0.add(slot).as_ptr();
            let ready = AtomicU32::from_ptr(&raw mut (*record).ready).load(Ordering::Acquire);
            (ready != 0).then(|| record.read_volatile())
        }
    }
}
