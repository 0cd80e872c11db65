//! The driver's calls on memory, events and captures, which only the checks of the heap need.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result};

use super::driver::{Driver, call};
use crate::errors::Memory;
use crate::system::library::{CUDA_DRIVER, Library, function_table};
use crate::system::locks::assert_none_held;

const ERROR_INVALID_VALUE: c_int = 1;
const ATTRIBUTE_BUFFER_ID: c_int = 7;
const ATTACH_GLOBAL: u32 = 1;
const EVENT_DISABLE_TIMING: u32 = 2;

function_table! {
    /// More of the driver API.
    Functions {
        fn cuPointerGetAttribute(*mut u64, c_int, u64) -> c_int;
        fn cuMemGetAddressRange_v2(*mut u64, *mut u64, u64) -> c_int;
        fn cuMemGetInfo_v2(*mut u64, *mut u64) -> c_int;
        fn cuMemAlloc_v2(*mut u64, usize) -> c_int;
        fn cuMemAllocHost_v2(*mut u64, usize) -> c_int;
        fn cuMemAllocManaged(*mut u64, usize, u32) -> c_int;
        fn cuMemFree_v2(u64) -> c_int;
        fn cuMemFreeHost(u64) -> c_int;
        fn cuMemFreeAsync(u64, usize) -> c_int;
        fn cuStreamIsCapturing(usize, *mut c_int) -> c_int;
        fn cuStreamWaitEvent(usize, usize, u32) -> c_int;
        fn cuEventCreate(*mut usize, u32) -> c_int;
        fn cuEventRecord(usize, usize) -> c_int;
        fn cuEventQuery(usize) -> c_int;
        fn cuEventSynchronize(usize) -> c_int;
        fn cuEventDestroy_v2(usize) -> c_int;
    }
}

impl Functions {
    /// Those of the driver that the program has loaded.
    pub fn loaded() -> Result<&'static Self> {
        static FUNCTIONS: OnceLock<Functions> = OnceLock::new();
        if let Some(functions) = FUNCTIONS.get() {
            return Ok(functions);
        }
        let library =
            Library::loaded(Path::new(CUDA_DRIVER)).context("the driver is not loaded")?;
        let functions =
            Self::load(&library).context("the driver must be for CUDA 12.0 or later")?;
        Ok(FUNCTIONS.get_or_init(|| functions))
    }

    fn check(&self, status: c_int, function: &str) -> Result<()> {
        Driver::loaded()?.check(status, function)
    }

    /// The number of the allocation at `address`, which no other ever gets; or the driver's error.
    pub fn number_at(&self, address: u64) -> Result<u64, c_int> {
        let mut number = 0;
        assert_none_held();
        // SAFETY: the attribute has 64 bits, and the address is only looked up.
        match unsafe { (self.cuPointerGetAttribute)(&mut number, ATTRIBUTE_BUFFER_ID, address) } {
            0 => Ok(number),
            error => Err(error),
        }
    }

    pub fn is_vacant(&self, address: u64) -> bool {
        self.number_at(address) == Err(ERROR_INVALID_VALUE)
    }

    /// The size of the allocation that ends at `end`, or zero.
    pub fn size_before(&self, end: u64) -> u64 {
        let (mut start, mut size) = (0, 0);
        assert_none_held();
        // SAFETY: the address is only looked up.
        let status =
            unsafe { (self.cuMemGetAddressRange_v2)(&mut start, &mut size, end.wrapping_sub(1)) };
        if status == 0 && start + size == end {
            size
        } else {
            0
        }
    }

    pub fn free_bytes(&self) -> Result<u64> {
        let mut free = 0;
        call!(self, cuMemGetInfo_v2(&mut free, &mut 0)).map(|()| free)
    }

    pub fn allocate(&self, memory: Memory, size: usize) -> Result<u64> {
        let mut start = 0;
        match memory {
            Memory::Host => call!(self, cuMemAllocHost_v2(&mut start, size)),
            Memory::Managed => call!(self, cuMemAllocManaged(&mut start, size, ATTACH_GLOBAL)),
            _ => call!(self, cuMemAlloc_v2(&mut start, size)),
        }?;
        Ok(start)
    }

    /// This waits for the device, unless the block was made in a stream.
    pub fn free(&self, memory: Memory, start: u64) -> Result<()> {
        match memory {
            Memory::Host => call!(self, cuMemFreeHost(start)),
            _ => call!(self, cuMemFree_v2(start)),
        }
    }

    pub fn free_in(&self, stream: usize, start: u64) -> Result<()> {
        call!(self, cuMemFreeAsync(start, stream))
    }

    /// Doubt counts as a capture.
    pub fn is_capturing(&self, stream: usize) -> bool {
        let mut status = 0;
        call!(self, cuStreamIsCapturing(stream, &mut status)).is_err() || status != 0
    }

    pub fn new_event(&self) -> Result<usize> {
        let mut event = 0;
        call!(self, cuEventCreate(&mut event, EVENT_DISABLE_TIMING)).map(|()| event)
    }

    pub fn record(&self, event: usize, stream: usize) -> Result<()> {
        call!(self, cuEventRecord(event, stream))
    }

    pub fn has_passed(&self, event: usize) -> bool {
        assert_none_held();
        // SAFETY: the event is the layer's own.
        unsafe { (self.cuEventQuery)(event) == 0 }
    }

    pub fn wait_for(&self, event: usize) -> Result<()> {
        call!(self, cuEventSynchronize(event))
    }

    /// Holds up `stream` until `event` has passed.
    pub fn order(&self, stream: usize, event: usize) -> Result<()> {
        call!(self, cuStreamWaitEvent(stream, event, 0))
    }

    pub fn drop_event(&self, event: usize) {
        let _ = call!(self, cuEventDestroy_v2(event));
    }
}
