//! Starts the layer for the stand-in, and tells which function replaces which.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_void};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::Ordering;

use runtime_abi::layer::run::Store;
use rustc_hash::FxHashMap;

use super::real::{REAL, Real, replacements};
use super::{graphs::*, launches::*, memory::*, modules::*};
use crate::adapters::cuda::adapter::Cuda;
use crate::adapters::cuda::hooks::trace;
use crate::core::Core;
use crate::process::{with_adapter, with_core};
use crate::system::library::{CUDA_DRIVER, Library};
use crate::system::thread::{as_layer, in_layer};

/// The stand-in has joined the core.
pub fn start() {
    with_adapter(|core, cuda: &Cuda| {
        if Store::of_run().is_some() {
            cuda.has_stand_in.store(true, Ordering::Relaxed);
            core.watch_heap();
        }
    });
    trace(|| true);
}

/// The driver picks among the versions of a function, so its answers are known by their addresses.
pub extern "C" fn replace(real: *mut c_void) -> *mut c_void {
    static ROUTES: OnceLock<FxHashMap<usize, usize>> = OnceLock::new();
    if in_layer() {
        return real;
    }
    if ROUTES.get().is_none()
        && Store::of_run().is_some()
        && let Some(found) =
            as_layer(|| Library::loaded(Path::new(CUDA_DRIVER)).map(|library| Real::of(&library)))
    {
        let all = REAL.get_or_init(|| found);
        macro_rules! routes {
            ($($name:ident)*) => { [$((all.$name, $name as *const () as usize)),*] };
        }
        ROUTES.get_or_init(|| {
            runtime_abi::with_driver_calls!(routes)
                .into_iter()
                .filter(|&(real, _)| real != 0)
                .collect()
        });
    }
    ROUTES
        .get()
        .and_then(|routes| routes.get(&real.addr()))
        .map_or(real, |&own| own as *mut c_void)
}

/// # Safety
/// After a success, `out` must hold the function that was found.
unsafe fn replace_found(status: c_int, out: *mut *mut c_void) -> c_int {
    if status == 0 {
        // SAFETY: the caller's promise.
        unsafe { *out = replace(*out) };
    }
    status
}

fn waited(status: c_int) -> c_int {
    with_core(Core::waited);
    status
}

replacements! { real;
    fn [cuInit](flags: u32) {
        (real.function)(flags)
    }
    fn [cuGetProcAddress](name: *const c_char, out: *mut *mut c_void, version: c_int, flags: u64) {
        // SAFETY: the driver has filled it in.
        unsafe { replace_found((real.function)(name, out, version, flags), out) }
    }
    fn [cuGetProcAddress_v2](name: *const c_char, out: *mut *mut c_void, version: c_int, flags: u64, result: *mut c_int) {
        // SAFETY: the driver has filled it in.
        unsafe { replace_found((real.function)(name, out, version, flags, result), out) }
    }
    fn [cuCtxSynchronize]() {
        waited((real.function)())
    }
    fn [cuCtxSynchronize_v2, cuStreamSynchronize, cuStreamSynchronize_ptsz, cuStreamQuery, cuStreamQuery_ptsz, cuEventSynchronize, cuEventQuery](handle: usize) {
        waited((real.function)(handle))
    }
    fn [cuMemcpyDtoH_v2, cuMemcpyDtoH_v2_ptds](to: usize, from: u64, size: usize) {
        waited((real.function)(to, from, size))
    }
}
