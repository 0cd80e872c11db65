//! The library's one export, and the hooks that it puts in each loader's table.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};

use runtime_abi::layer::{Dispatch, Hooks, INTERFACE_VERSION, Interface, OpenMpLaunch, Runtimes};

use crate::adapters::{cuda, openmp};
use crate::process::{self, with_layers};

/// Returns this layer's interface version, and fills `out` only if that is `version`.
///
/// # Safety
/// `out` must point to room for the `Interface` of `version`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn devsan_layer_get_interface(version: u32, out: *mut Interface) -> u32 {
    if version == INTERFACE_VERSION && !out.is_null() {
        // SAFETY: the caller's interface is ours.
        unsafe { out.write(Interface { init, tear_down }) };
    }
    INTERFACE_VERSION
}

unsafe extern "C" fn init(dispatch: *mut Dispatch) {
    let hooks = Hooks {
        synchronized,
        openmp_register,
        openmp_unregister,
        openmp_launch,
        cuda_register,
        cuda_prepare,
        cuda_reset,
    };
    // SAFETY: the loader passes its own table, with `runtimes` filled in.
    unsafe {
        process::join(&(*dispatch).runtimes);
        (&raw mut (*dispatch).hooks).write(hooks);
    }
}

unsafe extern "C" fn tear_down(dispatch: *mut Dispatch) {
    // SAFETY: the loader passes the table that it gave to `init`.
    process::leave(unsafe { &(*dispatch).runtimes });
}

extern "C" fn synchronized() {
    with_layers(|layers| layers.synchronized());
}

unsafe extern "C" fn openmp_register(descriptor: *mut c_void) -> *mut c_void {
    // SAFETY: this is the argument of `__tgt_register_lib`.
    with_layers(|layers| unsafe { openmp::register(layers, descriptor) }).unwrap_or(descriptor)
}

extern "C" fn openmp_unregister(descriptor: *mut c_void) -> *mut c_void {
    with_layers(|layers| openmp::unregister(layers, descriptor)).unwrap_or(descriptor)
}

unsafe extern "C" fn openmp_launch(launch: &OpenMpLaunch) -> c_int {
    // SAFETY: these are the arguments of `__tgt_target_kernel`.
    unsafe { openmp::launch(launch) }
}

extern "C" fn cuda_register(runtimes: &Runtimes, kernel: *const c_void) {
    with_layers(|layers| cuda::register(layers, runtimes, kernel.addr()));
}

extern "C" fn cuda_prepare(runtimes: &Runtimes, kernel: *const c_void) {
    if kernel.is_null() {
        let pins = with_layers(cuda::prepare_all);
        drop(pins);
    } else {
        with_layers(|layers| cuda::prepare(layers, runtimes, kernel.addr()));
    }
}

extern "C" fn cuda_reset() {
    with_layers(cuda::before_reset);
}
