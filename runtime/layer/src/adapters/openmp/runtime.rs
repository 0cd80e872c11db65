//! The calls that the OpenMP adapter makes.
#![allow(unsafe_code)]

use std::ffi::c_int;

use anyhow::{Context, Result, ensure};
use runtime_abi::sanitizer::Record;

use crate::sanitizer::{Device, Sink};
use crate::system::library::function_table;

function_table! {
    /// libomptarget and libomp. Addresses are plain numbers here.
    #[derive(Clone, Copy)]
    Runtime {
        fn omp_get_default_device() -> c_int;
        fn omp_get_num_devices() -> c_int;
        fn omp_get_initial_device() -> c_int;
        fn omp_get_mapped_ptr(usize, c_int) -> u64;
        fn omp_target_memcpy(u64, u64, usize, usize, usize, c_int, c_int) -> c_int;
        fn llvm_omp_target_alloc_host(usize, c_int) -> *mut Record;
    }
}

impl Runtime {
    /// The device that a launch names; `None` if that is the host, or does not exist.
    pub fn target(self, device: i64) -> Option<Target> {
        // SAFETY: neither call has arguments.
        let (default, count) = unsafe {
            (
                (self.omp_get_default_device)(),
                (self.omp_get_num_devices)(),
            )
        };
        let number = if device == -1 {
            default
        } else {
            device.try_into().ok()?
        };
        (0..count).contains(&number).then_some(Target {
            runtime: self,
            number,
            is_cpu: false,
        })
    }
}

/// One offload device.
#[derive(Clone, Copy)]
pub struct Target {
    pub runtime: Runtime,
    pub number: c_int,
    pub is_cpu: bool,
}

impl Target {
    /// The device's address of a variable that has an offload entry. This loads the images.
    pub fn address_of(&self, host: usize) -> Option<u64> {
        // SAFETY: the address is only looked up.
        Some(unsafe { (self.runtime.omp_get_mapped_ptr)(host, self.number) }).filter(|&at| at != 0)
    }

    /// Pinned host memory, which has the same address on the device.
    pub fn sink(&self) -> Result<Sink> {
        // SAFETY: the memory has the size asked for, and lives until the last image is unregistered.
        unsafe {
            Sink::adopt((self.runtime.llvm_omp_target_alloc_host)(
                Sink::SIZE,
                self.number,
            ))
        }
        .context("llvm_omp_target_alloc_host gave no memory")
    }

    /// # Safety
    /// Whichever address is on the host must have `size` bytes.
    unsafe fn copy(&self, to: u64, from: u64, size: usize, to_host: bool) -> Result<()> {
        // SAFETY: the caller's promise.
        let status = unsafe {
            let host = (self.runtime.omp_get_initial_device)();
            let (target, source) = if to_host {
                (host, self.number)
            } else {
                (self.number, host)
            };
            (self.runtime.omp_target_memcpy)(to, from, size, 0, 0, target, source)
        };
        ensure!(
            status == 0,
            "omp_target_memcpy failed on device {}",
            self.number
        );
        Ok(())
    }
}

impl Device for Target {
    fn read(&self, address: u64, into: &mut [u8]) -> Result<()> {
        // SAFETY: the size is the slice's.
        unsafe { self.copy(into.as_mut_ptr() as u64, address, into.len(), true) }
    }

    fn write(&self, address: u64, bytes: &[u8]) -> Result<()> {
        // SAFETY: the size is the slice's.
        unsafe { self.copy(address, bytes.as_ptr() as u64, bytes.len(), false) }
    }

    fn is_cpu(&self) -> bool {
        self.is_cpu
    }

    fn name(&self) -> String {
        format!("OpenMP device {}", self.number)
    }
}
