//! The driver's calls that make and free blocks.
#![allow(unsafe_code)]

use std::ffi::c_int;

use runtime_abi::layer::{Call, CudaMemory};

use super::real::{Named, replacements};
use crate::adapters::cuda::heap_hooks::{block_freed, block_made};
use crate::adapters::heap::release_held;
use crate::core::Core;
use crate::process::with_core;

const ERROR_OUT_OF_MEMORY: c_int = 2;

/// Makes a call again if the quarantine had memory to give.
fn with_room(call: impl Fn() -> c_int) -> c_int {
    match call() {
        ERROR_OUT_OF_MEMORY if release_held() != 0 => call(),
        status => status,
    }
}

impl<F> Named<F> {
    fn call(&self) -> Call {
        Call {
            function: self.name.as_ptr().cast(),
            caller: std::ptr::null(),
        }
    }

    /// # Safety
    /// After a success of `make`, `out` must hold the block's start.
    unsafe fn make(
        &self,
        make: impl Fn(&F) -> c_int,
        out: *mut u64,
        size: impl Fn() -> u64,
        family: CudaMemory,
        stream: usize,
    ) -> c_int {
        let status = with_room(|| make(&self.function));
        if status == 0
            // SAFETY: the caller's promise.
            && let start @ 1.. = unsafe { *out }
        {
            block_made(&self.call(), start, size(), family, self.stream(stream));
        }
        status
    }

    fn free(
        &self,
        free: impl Fn(&F) -> c_int,
        start: u64,
        family: CudaMemory,
        stream: usize,
    ) -> c_int {
        let status = if start != 0 && block_freed(&self.call(), start, family, self.stream(stream))
        {
            0
        } else {
            free(&self.function)
        };
        with_core(Core::waited);
        status
    }
}

/// These calls would show what the quarantine holds, or leave it behind.
fn without_held(call: impl Fn() -> c_int) -> c_int {
    release_held();
    call()
}

replacements! { real;
    fn [cuMemAlloc_v2](out: *mut u64, size: u64) {
        // SAFETY: the driver fills it in.
        unsafe { real.make(|make| make(out, size), out, || size, CudaMemory::Device, 0) }
    }
    fn [cuMemAllocHost_v2](out: *mut u64, size: u64) {
        // SAFETY: the driver fills it in.
        unsafe { real.make(|make| make(out, size), out, || size, CudaMemory::Pinned, 0) }
    }
    fn [cuMemHostAlloc](out: *mut u64, size: u64, flags: u32) {
        // SAFETY: the driver fills it in.
        unsafe { real.make(|make| make(out, size, flags), out, || size, CudaMemory::Pinned, 0) }
    }
    fn [cuMemAllocManaged](out: *mut u64, size: u64, flags: u32) {
        // SAFETY: the driver fills it in.
        unsafe { real.make(|make| make(out, size, flags), out, || size, CudaMemory::Managed, 0) }
    }
    fn [cuMemAllocPitch_v2](out: *mut u64, pitch: *mut u64, width: u64, height: u64, each: u32) {
        // SAFETY: the driver fills both in before they are read.
        unsafe { real.make(|make| make(out, pitch, width, height, each), out, || *pitch * height, CudaMemory::Device, 0) }
    }
    fn [cuMemAllocAsync, cuMemAllocAsync_ptsz](out: *mut u64, size: u64, stream: usize) {
        // SAFETY: the driver fills it in.
        unsafe { real.make(|make| make(out, size, stream), out, || size, CudaMemory::Ordered, stream) }
    }
    fn [cuMemAllocFromPoolAsync, cuMemAllocFromPoolAsync_ptsz](out: *mut u64, size: u64, pool: usize, stream: usize) {
        // SAFETY: the driver fills it in.
        unsafe { real.make(|make| make(out, size, pool, stream), out, || size, CudaMemory::Ordered, stream) }
    }
    fn [cuMemFree_v2](start: u64) {
        real.free(|free| free(start), start, CudaMemory::Device, 0)
    }
    fn [cuMemFreeHost](start: u64) {
        real.free(|free| free(start), start, CudaMemory::Pinned, 0)
    }
    fn [cuMemFreeAsync, cuMemFreeAsync_ptsz](start: u64, stream: usize) {
        real.free(|free| free(start, stream), start, CudaMemory::Ordered, stream)
    }
    fn [cuMemCreate](out: usize, size: u64, properties: usize, flags: u64) {
        with_room(|| (real.function)(out, size, properties, flags))
    }
    fn [cuMemGetInfo_v2, cuMemPoolTrimTo](first: usize, second: usize) {
        without_held(|| (real.function)(first, second))
    }
    fn [cuMemPoolGetAttribute](pool: usize, attribute: c_int, out: usize) {
        without_held(|| (real.function)(pool, attribute, out))
    }
    fn [cuMemPoolDestroy](pool: usize) {
        without_held(|| (real.function)(pool))
    }
}
