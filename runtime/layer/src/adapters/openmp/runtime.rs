//! The calls that the OpenMP adapter makes.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};

use crate::core::{Mirror, Sink};
use crate::system::library::{Library, function_table};
use crate::system::locks::assert_none_held;

function_table! {
    /// libomptarget and libomp. Addresses are plain numbers here.
    Runtime {
        fn omp_get_default_device() -> c_int;
        fn omp_get_num_devices() -> c_int;
        fn omp_get_initial_device() -> c_int;
        fn omp_get_mapped_ptr(usize, c_int) -> u64;
        fn omp_target_memcpy(u64, u64, usize, usize, usize, c_int, c_int) -> c_int;
        fn llvm_omp_target_alloc_host(usize, c_int) -> *mut u8;
        fn omp_target_alloc(usize, c_int) -> u64;
        fn omp_target_free(u64, c_int);
        fn __tgt_target_data_begin_mapper(
            *const c_void, i64, i32, *const u64, *const u64, *const u64, *const u64, *const c_void,
            *const *const c_void);
        fn __tgt_target_data_end_mapper(
            *const c_void, i64, i32, *const u64, *const u64, *const u64, *const u64, *const c_void,
            *const *const c_void);
    }
}

/// A loader's hooks may be entered even after it has left, so the functions stay.
static RUNTIME: OnceLock<Result<Runtime>> = OnceLock::new();

/// Finds the functions of the libomptarget that holds `address`, unless some were found before.
pub fn load(address: usize) {
    if RUNTIME.get().is_none() {
        let _ =
            RUNTIME.set(Library::containing(address).and_then(|library| Runtime::load(&library)));
    }
}

pub fn get() -> Result<&'static Runtime> {
    match RUNTIME.get() {
        Some(Ok(runtime)) => Ok(runtime),
        Some(Err(error)) => Err(anyhow!("cannot use libomptarget: {error}")),
        None => Err(anyhow!("no file is linked with libomptarget")),
    }
}

impl Runtime {
    /// The device that a call names; `None` if that is the host, or does not exist.
    pub fn device(&self, named: i64) -> Option<c_int> {
        assert_none_held();
        // SAFETY: neither call has arguments.
        let (default, count) = unsafe {
            (
                (self.omp_get_default_device)(),
                (self.omp_get_num_devices)(),
            )
        };
        let number = if named == -1 {
            default
        } else {
            named.try_into().ok()?
        };
        (0..count).contains(&number).then_some(number)
    }

    /// The device's address of mapped data, or of a variable that has an offload entry. This loads every registered
    /// image onto the device, and runs their constructors.
    pub fn address_of(&self, host: usize, device: c_int) -> Option<u64> {
        assert_none_held();
        // SAFETY: the address is only looked up.
        let address = unsafe { (self.omp_get_mapped_ptr)(host, device) };
        // Under unified shared memory, what is not mapped stands for itself.
        (address != 0 && address != host as u64).then_some(address)
    }

    /// Pinned host memory, which has the same address on the device.
    pub fn sink(&self, device: c_int) -> Result<Sink> {
        assert_none_held();
        // SAFETY: the memory has the size asked for, and lives until the last image is unregistered.
        unsafe { Sink::adopt((self.llvm_omp_target_alloc_host)(Sink::SIZE, device).cast()) }
            .context("llvm_omp_target_alloc_host gave no memory")
    }

    /// The same for a mirror.
    pub fn mirror(&self, device: c_int, size: usize) -> Result<Mirror> {
        assert_none_held();
        // SAFETY: as above.
        unsafe { Mirror::adopt((self.llvm_omp_target_alloc_host)(size, device), size) }
            .context("llvm_omp_target_alloc_host gave no memory")
    }

    pub fn allocate(&self, device: c_int, size: usize) -> Result<u64> {
        assert_none_held();
        // SAFETY: the arguments are plain numbers.
        let start = unsafe { (self.omp_target_alloc)(size, device) };
        ensure!(start != 0, "omp_target_alloc gave no memory");
        Ok(start)
    }

    /// Frees a block of `omp_target_alloc`'s, which the program has tried to.
    pub fn free(&self, device: c_int, start: u64) {
        assert_none_held();
        // SAFETY: the layer has kept the program's call from the runtime.
        unsafe { (self.omp_target_free)(start, device) }
    }

    /// Copies from a mirror.
    pub fn refresh(&self, device: c_int, to: u64, from: u64, size: usize) -> Result<()> {
        // SAFETY: the core names bytes of a mirror.
        unsafe { self.copy(to, from, size, device, false) }
    }

    pub fn read(&self, device: c_int, address: u64, into: &mut [u8]) -> Result<()> {
        // SAFETY: the size is the slice's.
        unsafe { self.copy(into.as_mut_ptr() as u64, address, into.len(), device, true) }
    }

    pub fn write(&self, device: c_int, address: u64, bytes: &[u8]) -> Result<()> {
        // SAFETY: the size is the slice's.
        unsafe { self.copy(address, bytes.as_ptr() as u64, bytes.len(), device, false) }
    }

    /// # Safety
    /// Whichever address is on the host must have `size` bytes.
    unsafe fn copy(
        &self,
        to: u64,
        from: u64,
        size: usize,
        device: c_int,
        to_host: bool,
    ) -> Result<()> {
        assert_none_held();
        // SAFETY: the caller's promise.
        let status = unsafe {
            let host = (self.omp_get_initial_device)();
            let (target, source) = if to_host {
                (host, device)
            } else {
                (device, host)
            };
            (self.omp_target_memcpy)(to, from, size, 0, 0, target, source)
        };
        ensure!(status == 0, "omp_target_memcpy failed on device {device}");
        Ok(())
    }
}
